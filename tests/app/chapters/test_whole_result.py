"""The whole result, as the page lays it out."""


def test_the_chapters_sentences_are_translated_and_typed_text_is_not(visitor):
    form = visitor.get("/chapters/1?lang=zh").form()
    form.fill({"task": "Refund order 812", "tool.output": "0.40", "validator.rule": "equals"})
    page = form.press("判定")
    assert page.text("#whole-result [data-key=failure]") == "输出与期望不符。"
    assert page.text("#whole-result [data-key=evidence]") == "工具的输出没有通过验证。"
    assert page.text("#whole-result [data-key=task]") == "Refund order 812"
