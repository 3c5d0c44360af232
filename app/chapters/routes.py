from flask import Blueprint

blueprint = Blueprint("chapters", __name__, url_prefix="/chapters/<int:number>")
