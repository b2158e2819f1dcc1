"""A command line with a part missing, which some releases of Typer let through."""


def test_a_missing_argument_is_named(gm):
    assert "Missing argument" in gm("mail show", code=2).err
