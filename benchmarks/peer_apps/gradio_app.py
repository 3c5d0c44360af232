"""The form in Gradio. Its last argument is the port."""

import sys

import gradio as gr

from benchmarks.peer_apps import form
from core.model.fields import Field


def control(field: Field) -> gr.Radio | gr.Textbox:
    own, text = form.WORDS.field(field), form.first_text(field)
    if options := form.options(field):
        return gr.Radio(list(options), value=text, label=own["label"], info=own["hint"])
    return gr.Textbox(text, label=own["label"], info=own["hint"], max_lines=1)


with gr.Blocks(title=form.WORDS.title, analytics_enabled=False) as page:
    gr.Markdown(f"# {form.WORDS.title}\n\n{form.WORDS.file['lesson']}")
    with gr.Row():
        with gr.Column():
            controls = []
            for section in form.SECTIONS:
                gr.Markdown(f"### {form.WORDS.field(section)['label']}")
                controls += [control(field) for field in section.children.values()]
        with gr.Column():
            # In the page from the start, which saves a request on loading.
            first = form.card([form.first_text(field) for field in form.FIELDS])
            card = gr.Markdown(first, elem_id="card")
    # Its quickest way: no queue and no progress animation. The `input` event misses Backspace.
    gr.on(
        [each.change for each in controls],
        lambda *texts: form.card(texts),
        controls,
        card,
        queue=False,
        show_progress="hidden",
        trigger_mode="always_last",
    )

page.launch(
    server_name="127.0.0.1",
    server_port=int(sys.argv[-1]),
    theme=gr.themes.Default(font=["system-ui", "sans-serif"], font_mono=["monospace"]),
)
