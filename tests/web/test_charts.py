from xlfuncs.templates.pages.charts import line_chart


def test_a_line_spans_the_chart_and_levels_are_round():
    chart = line_chart([0, 1, 4], {"Ana": [0, -100, 300]})
    assert chart.lines == {"Ana": "0.00,75.0 25.00,100.0 100.00,0.0"}
    assert [label for _top, label, _is_zero in chart.levels] == ["-100", "0", "100", "200", "300"]
    assert [top for top, _label, is_zero in chart.levels if is_zero] == [75]


def test_a_band_goes_out_along_one_edge_and_back_along_the_other():
    chart = line_chart([0, 1], {}, [([0, 1000], [0, 10_000])])
    assert chart.bands == ["0.00,100.0 100.00,90.0 100.00,0.0 0.00,100.0"]
    assert chart.levels[-1][1] == "10k"


def test_one_flat_point_can_be_drawn():
    assert line_chart([0], {"Ana": [0]}).lines == {"Ana": "0.00,100.0"}
