"""Chapter 37's form in Gradio and in Streamlit. Each runs in an environment of its own."""
