/** What Python says about a result. Programs go by the code, and only people read the text. */
export interface Note {
  code: string;
  text: string;
}

export const textsOf = (notes: Note[]): string[] => notes.map(({ text }) => text);

/** Sentences as one text, in which "… at 0." and "5 rows …" do not read as 0.5. */
export function paragraphOf(sentences: string[]): string {
  let text = "";
  for (const next of sentences.filter(Boolean)) {
    text += /\d\.$/.test(text) && /^\d/.test(next) ? ` Also, ${next}` : ` ${next}`;
  }
  return text.trim();
}
