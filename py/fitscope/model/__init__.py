"""What methods take and give: data, terms, fits, paths, notes and summaries."""
