"""What every widget shares: being saved, losing its kernel, the notebook's keys, being freed."""

from playwright.sync_api import expect

from .helpers import button, wait_until

EXPLORE = "explore(trace(alphabeta, TreeGame([[3, 12], [2, 4]])))"


def test_widgets_outlive_their_kernel_and_a_second_save(lab):
    notebook = lab.open("days.ipynb")
    widgets = notebook.run(f"from minimax_lab import *\nfrom minimax_lab.games import *\n{EXPLORE}")
    notices = widgets.get_by_role("note")
    expect(widgets).to_have_count(1)
    expect(notices).to_have_count(0)
    notebook.restart_kernel()
    for _day in range(2):
        expect(notices).to_contain_text("Run its cell again")
        notebook.save()
        notebook.reload()
    button(widgets, "Last step").click()
    expect(widgets.locator(".result")).to_have_text("value 3, move 0")
    assert notebook.errors == []
    notebook.close()


def test_the_notebooks_keys_work_inside_a_widget(notebook):
    page, keyboard = notebook.page, notebook.page.keyboard
    widget = notebook.run(f"runs = globals().get('runs', 0) + 1  # a mark\n{EXPLORE}")
    button(widget, "Step forward").click()
    keyboard.press("Control+s")
    wait_until(notebook, "'# a mark' in open('scratch.ipynb', encoding='utf-8').read()", True)
    keyboard.press("Escape")
    expect(page.locator(".jp-Cell")).to_be_focused()
    widget.locator(".node:has(.leaf)").first.click()
    keyboard.press("Shift+Enter")
    wait_until(notebook, "runs", 2)
    expect(page.locator(".jp-Cell")).to_have_count(2)
    notebook.command("notebook:delete-cell")


def test_a_widget_is_freed_unless_it_is_shown_or_named(notebook):
    notebook.run(f"import weakref\nrefs = []\nnamed = {EXPLORE}\nnamed")
    for _ in range(6):
        widget = notebook.run(f"(lambda w: refs.append(weakref.ref(w)) or w)({EXPLORE})")
        expect(widget).to_be_visible()
        wait_until(notebook, "sum(bool(ref() and ref()._shown) for ref in refs)", 1)
    # IPython's _, __ and ___ still name the last three results.
    assert notebook.ask("[ref() is None for ref in refs[:2]]") == [True, True]
    widget = notebook.run("named")
    widget.locator(".node:has(.leaf)").first.click()
    notebook.page.keyboard.type("7\n")
    expect(widget.locator(".result")).to_have_text("value 7, move 0")
