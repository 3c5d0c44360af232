"""The form in Streamlit. It runs again after each edit; what it imports is loaded only once."""

import streamlit as st

from benchmarks.peer_apps import form
from core.model.fields import Field


def control(field: Field) -> str:
    own, text = form.WORDS.field(field), form.first_text(field)
    shared = {"label": own["label"], "help": own["hint"], "key": field.pattern}
    if options := list(form.options(field)):
        return str(st.radio(options=options, index=options.index(text), horizontal=True, **shared))
    # Without `live`, a text counts only on Enter or on leaving the field.
    return str(st.text_input(value=text, live="0ms", **shared))


st.set_page_config(page_title=form.WORDS.title, layout="wide")
st.markdown(f"# {form.WORDS.title}\n\n{form.WORDS.file['lesson']}")
left, right = st.columns(2)
texts = []
with left:
    for section in form.SECTIONS:
        st.subheader(form.WORDS.field(section)["label"])
        texts += [control(field) for field in section.children.values()]
right.container(key="card").markdown(form.card(texts))
