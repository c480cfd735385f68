"""The Export menu and the files that it makes. Only `menu` and `recipe` import Dash."""
