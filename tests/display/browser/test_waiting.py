"""The board while the kernel is far away, busy or thinking."""

import contextlib

from playwright.sync_api import expect

from .rules import CRAM

HOLD = "import os, time\nopen('gate', 'w').close()\nwhile os.path.exists('gate'): time.sleep(0.02)"


@contextlib.contextmanager
def busy(lab):
    """A cell runs for as long as its file exists. The status bar may be busy for other reasons."""
    gate = lab.path.with_name("gate")
    lab.run(HOLD, 1, wait=False)
    try:
        for _ in range(600):
            if gate.exists():
                break
            lab.page.wait_for_timeout(50)
        assert gate.exists()
        yield
    finally:
        gate.unlink(missing_ok=True)
    lab.settle()


@contextlib.contextmanager
def delayed(lab):
    """Each message to the kernel takes 300 ms."""
    lab.script("""
        const send = (window.promptSend = WebSocket.prototype.send);
        WebSocket.prototype.send = function (data) {
            setTimeout(() => send.call(this, data), 300);
        };
    """)
    try:
        yield
        lab.settle()
    finally:
        lab.script("WebSocket.prototype.send = window.promptSend;")


def test_a_click_and_enter_are_kept_until_the_kernel_answers(lab):
    board = lab.play("empty(4), two_players=True", CRAM)
    for hindrance, cell, move in [
        (busy, "a1", "Player 1: put # on a1 and b1."),
        (delayed, "c4", "Player 2: put # on c3 and c4."),
    ]:
        with hindrance(lab):
            lab.button(cell).click()
            lab.page.keyboard.press("Enter")
        lab.shows(move)
        expect(board.get_by_role("alert")).to_have_count(0)


def test_clicks_that_wait_select_what_they_would_have_selected_at_once(lab):
    lab.play("nb.Cram(4, 4), two_players=True")
    with busy(lab):
        for cell in ("cell 1, 1", "cell 3, 3", "cell 2, 3"):
            lab.button(cell).click()
        lab.page.keyboard.press("Enter")
    lab.shows("Player 1: cover (2, 3) and (3, 3).")


def test_stop_shows_that_it_was_heard_before_the_kernel_answers(lab):
    board = lab.play("empty(6), computer_starts=True", CRAM)
    lab.shows("The computer is thinking.")
    with busy(lab):
        lab.button("Stop").press("Enter")
        lab.shows("Stopping")
        expect(lab.button("Stop")).to_have_count(0)
    lab.shows("Two people can play on")
    expect(board).not_to_contain_text("Stopping")


def test_each_click_on_undo_counts(lab):
    lab.play("nb.NIM(9), two_players=True")
    for heap in range(9, 0, -1):
        lab.move(f"take 1 from {heap}")
    for hindrance, left in [(delayed, 4), (busy, 8)]:
        with hindrance(lab):
            for _ in range(4):
                lab.button("Undo").click()
                lab.page.wait_for_timeout(350)
        expect(lab.cells("take")).to_have_count(left)


def test_a_second_move_on_a_position_that_has_gone_is_refused(lab):
    board = lab.play("nb.Stones(9), two_players=True")
    with busy(lab):
        lab.button("stone 1").dblclick()
        board.get_by_label("Hints").check()
        lab.button("stone 8").dblclick()
        lab.shows("Waiting for the kernel.")
    lab.shows("so it was not played")
    expect(lab.cells("stone")).to_have_count(7)
    expect(board.get_by_label("Hints")).to_be_checked()
    lab.shows("winning moves:")


def test_a_hard_game_shows_its_board_and_the_computer_can_be_stopped(lab):
    lab.play("empty(6)", CRAM)
    lab.shows("Your move.")
    lab.button("a1").dblclick()
    lab.shows("The computer is thinking. Press Stop to play on without that.")
    expect(lab.page.get_by_text("if it ends at all")).to_have_count(0)
    lab.press("Stop")
    lab.shows("Two people can play on")
    lab.move("f6")
    lab.shows("Player 2: put # on f5 and f6.")


def test_one_can_play_while_hints_are_sought_and_can_stop_them(lab):
    board = lab.play("empty(6), two_players=True, hints=True", CRAM)
    lab.shows("Looking for hints. Press Stop")
    lab.button("a1").dblclick()
    lab.shows("Player 1: put # on a1 and b1.")
    lab.press("Stop")
    lab.shows("Hints are off.")
    expect(board.get_by_label("Hints")).not_to_be_checked()


def test_an_interrupt_leaves_a_playable_board(lab):
    lab.play("empty(6), computer_starts=True", CRAM)
    lab.shows("The computer is thinking.")
    # An interrupt that falls between two slices of thought finds nothing to stop.
    for _ in range(20):
        lab.script("await panel.sessionContext.session.kernel.interrupt();")
        lab.page.wait_for_timeout(500)
        if "Stopped" in lab.board.inner_text():
            break
    lab.shows("Stopped: interrupted.")
    lab.move("a1")
    lab.shows("Player 1: put # on a1 and b1.")
