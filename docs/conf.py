"""Sphinx's settings for the manual and the lessons' pages. scripts/site builds the whole site."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parent / "_site"))

project = "nimbers"
extensions = [
    "gather_pages",
    "myst_nb",
    "sphinx.ext.autodoc",
    "sphinx.ext.napoleon",
    "sphinx_copybutton",
]
default_role = "code"
highlight_language = "python3"
myst_heading_anchors = 4
# The lessons' pages show the outputs that scripts/render-docs stored.
nb_execution_mode = "off"
autodoc_member_order = "bysource"
autodoc_typehints = "none"
napoleon_numpy_docstring = False
# The button copies an example's code, without its prompts and its output.
copybutton_prompt_text = r"(?:>>>|\.\.\.)(?: |$)"
copybutton_prompt_is_regexp = True
copybutton_exclude = ".go"
copybutton_selector = "div:not(.output) > div.highlight pre"

html_theme = "furo"
pygments_dark_style = "github-dark"
html_title = "nimbers"
html_theme_options = {"top_of_page_buttons": []}
html_show_copyright = False
html_copy_source = False
html_static_path = ["_site/static"]
html_css_files = ["site.css"]
templates_path = ["_site/templates"]
