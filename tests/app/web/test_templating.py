from concurrent.futures import ThreadPoolExecutor

from app.web.templating import app_with_templates


def test_threads_that_ask_together_get_one_compiled_template():
    environment = app_with_templates().jinja_env
    with ThreadPoolExecutor(8) as pool:
        templates = list(pool.map(environment.get_template, ["components/form.html"] * 8))
    assert all(each is templates[0] for each in templates)
