def test_a_function_survives_every_format(command, tmp_path):
    source = "a & ~b | c & d"
    for suffix in ("pla", "csv", "json", "truth", "hex"):
        target = tmp_path / f"f.{suffix}"
        assert command("convert", source, "-o", target) == (0, "", "")
        source = target
    assert source.read_text() == "F222\n"


def test_it_needs_a_target_that_can_hold_the_function(command):
    assert command("convert", "a")[0] == command("convert", "0x11", "--to", "truth")[0] == 2
