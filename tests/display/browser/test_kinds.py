"""What is particular to each kind of picture on the board."""

from pathlib import Path

from playwright.sync_api import expect
from test_figures import TEXTBOOK

from .rules import CHOMP, COINS


def place(lab, name):
    """Where a cell lies in its picture."""
    return lab.button(name).evaluate(
        "(cell) => { const { x, y } = cell.getBBox(); return [x, y]; }"
    )


def test_heaps_are_clicked_or_typed_and_the_controls_stay_put(lab):
    board = lab.play("nb.NIM(30, 41, 57), two_players=True")
    expect(lab.cells("take")).to_have_count(30 + 41 + 57)
    board.get_by_label("Where").select_option(index=2)
    field = board.get_by_label("Or take")
    field.press_sequentially("60")
    before = lab.button("Restart").bounding_box()
    lab.keys("Enter")
    expect(board.get_by_role("alert")).to_contain_text("1 to 57")
    expect(field).to_have_value("60")
    lab.keys("Backspace", "Backspace", "5", "0", "Enter")
    lab.shows("take 50 from the heap of 57, leaving 7")
    lab.move("take 41 from 41")
    lab.shows("take the whole heap of 41")
    assert lab.button("Restart").bounding_box() == before


def test_what_was_taken_stands_beside_its_heap_at_the_end_of_a_line(lab):
    board = lab.play("nb.NIM(80, 61), two_players=True")
    lab.move("take 1 from 61")
    picture = board.locator(".nb-picture")
    heap, taken = (picture.get_by_text(text, exact=True).bounding_box() for text in ("60", "−1"))
    assert abs(taken["y"] - heap["y"]) < 3
    assert taken["x"] > heap["x"]


def test_coins_on_a_grid_are_clicked_or_typed(lab):
    board = lab.play("(ruler * ruler)((2, 2), (100, 100)), two_players=True", COINS)
    lab.press("coin 2, 1: tail")
    lab.keys("ArrowRight", "Space", "Enter")
    lab.shows("turn the coins in row 2, columns 1 and 2")
    assert lab.marked("latest") == ["coin 2, 1: head", "coin 2, 2: tail"]
    board.get_by_label("Or turn rows").click()
    lab.keys(*"50-100", "Tab", *"100", "Enter")
    lab.shows("turn the coins in rows 50 to 100, column 100")
    lab.shows("more heads in what is left out")


def test_edges_are_cut_by_mouse_and_keyboard_and_the_rest_stay_put(lab):
    board = lab.play(f"nb.Hackenbush({TEXTBOOK}), two_players=True")
    edges = lab.cells("edge")
    expect(edges).to_have_count(30)
    assert board.locator(".nb-picture").evaluate("box => box.scrollWidth <= box.clientWidth")
    before = place(lab, "edge 3")
    lab.move("edge 11")
    expect(edges).to_have_count(23)

    # On the curve of edge 23, below its number.
    lab.button("edge 23").scroll_into_view_if_needed()
    box = lab.button("edge 23").bounding_box()
    lab.page.mouse.dblclick(box["x"] + box["width"] / 2, box["y"] + box["height"] + 4)
    expect(edges).to_have_count(15)

    lab.button("edge 2").focus()
    lab.keys("Space", "Enter")
    lab.shows("cut edge 2.")
    assert place(lab, "edge 3") == before
    lab.move("edge 1")
    lab.shows("No edge is left.")


def test_the_computer_mirrors_a_domino(lab):
    lab.play("nb.Cram(8, 8)")
    lab.move("cell 1, 1", "cell 1, 2")
    lab.shows("The computer: cover (8, 7) and (8, 8).")
    expect(lab.cells("cell")).to_have_count(60)


def test_an_edge_is_picked_by_its_vertices_or_by_its_line(lab):
    lab.play("nb.ArcKayles([(1, 2), (2, 3), (3, 4), (4, 5)]), two_players=True")
    lab.move("vertex 2", "vertex 1")
    lab.shows("pick edge (1, 2)")
    lab.button("vertex 4").scroll_into_view_if_needed()
    a, b = (lab.button(f"vertex {vertex}").bounding_box() for vertex in (4, 5))
    lab.page.mouse.dblclick((a["x"] + b["x"] + a["width"]) / 2, (a["y"] + b["y"] + a["height"]) / 2)
    lab.shows("pick edge (4, 5)")


def test_picking_cells_narrows_the_moves_and_shows_what_they_change(lab):
    board = lab.play("chomp((4, 4, 4)), two_players=True", CHOMP)
    lab.press("d2")
    expect(board.locator(".nb-menu button").first).to_have_text("remove d2 and d3")
    assert lab.marked("lit") == ["d2", "d3"]
    lab.keys("ArrowLeft", "ArrowDown", "Space")
    assert lab.marked("lit") == ["c2", "d2", "c3", "d3"]
    lab.shows("No move has been made.")
    lab.keys("Enter")
    lab.shows("Player 1: remove c2, d2, c3 and d3.")


def test_chomp_keeps_its_frame_and_marks_the_last_move(lab):
    board = lab.play("chomp((5, 5)), two_players=True", CHOMP)
    picture = board.locator(".nb-picture svg")
    frame = picture.get_attribute("viewBox"), place(lab, "e1")
    lab.move("e1")
    lab.shows("remove e1 and e2")
    assert lab.marked("latest") == ["e1", "e2"]
    lab.move("a2")
    assert lab.marked("latest") == ["a2", "b2", "c2", "d2"]
    assert (picture.get_attribute("viewBox"), place(lab, "e1")) == frame


def test_a_token_moves_on_a_graph_whose_vertices_stay_put(lab):
    graph = {"a": ["b", "c"], "b": ["c", "d"], "c": ["d"], "d": []}
    board = lab.play(f"nb.ruleset({graph})('a', 'd'), two_players=True")
    before = place(lab, "vertex b"), place(lab, "vertex c")
    lab.press("vertex a, 1 token", "vertex d, 1 token")
    expect(board.get_by_role("alert")).to_contain_text("The token on 'd' has no move")
    lab.move("vertex a, 1 token", "vertex c")
    assert lab.marked("latest") == ["vertex a", "vertex c, 1 token"]
    assert (place(lab, "vertex b"), place(lab, "vertex c, 1 token")) == before
    lab.move("vertex c, 1 token", "vertex d, 1 token")
    expect(lab.button("vertex d, 2 tokens")).to_be_visible()
    lab.shows("Player 2 wins!No token can move.")


def test_states_are_text_and_do_not_pile_up(lab):
    moves = "lambda state: [nb.Split(*['<b>'] * 6, '<u>')] if state == '<i>' else []"
    board = lab.play(f"nb.ruleset({moves})('<i>')")
    lab.move("state '<i>'")
    lab.shows("7 states with no move")
    expect(board.locator("b, i, u")).to_have_count(0)
    expect(lab.cells("state")).to_have_count(0)


def test_a_new_game_brings_its_own_clickable_picture(lab):
    tests = str(Path(__file__).parents[2])
    lab.play("toy.Divisors(12)", f"import sys; sys.path.append({tests!r}); import toy")
    expect(lab.cells("divisor")).to_have_text(["1", "2", "3", "4", "6"])
    lab.move("divisor 3")
    lab.shows("You: subtract 3.")
    lab.shows("The computer: subtract")
    while "You win!" not in lab.board.inner_text():
        lab.move("divisor 1")
    expect(lab.run("print(board.position.is_over)", cell=1)).to_contain_text("True")
