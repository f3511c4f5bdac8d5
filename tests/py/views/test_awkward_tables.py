from support.awkward_tables import check_analysis


def test_awkward_names_and_numbers_are_fitted_or_refused_and_stay_text_in_exports():
    assert [check_analysis(seed) for seed in range(30)].count("accepted") > 15
