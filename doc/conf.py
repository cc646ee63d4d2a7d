"""The manual's Sphinx settings. Build it with ``sphinx-build -W doc doc/_build``."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import thelma_sym

project = "thelma_sym"
release = thelma_sym.__version__
extensions = ["myst_parser", "sphinx.ext.autodoc"]
exclude_patterns = ["_build"]
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
autodoc_default_options = {
    "members": True,
    "imported-members": True,
    "inherited-members": "int,tuple,BaseException,Sequence",
}
autodoc_member_order = "bysource"
add_module_names = False
python_use_unqualified_type_names = True
html_show_copyright = False
html_theme_options = {"page_width": "1150px", "description": "Exact threshold logic"}
