"""A chapter's form, made from its schema.

scenario  --draft_of-->  Draft  --render_form-->  HTML
scenario  <--parse-----  Draft  <--Draft.posted--  request
"""

from .draft import Draft
from .markup import render_form
from .parsing import parse
from .writing import draft_of

__all__ = ["Draft", "draft_of", "parse", "render_form"]
