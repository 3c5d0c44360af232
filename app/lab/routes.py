from flask import Blueprint

blueprint = Blueprint("lab", __name__, url_prefix="/chapters/<int:number>")
