// Saves each edit within a second, in place of Jupyter's autosave. That one waits ten times as long
// as the last save took, lets saves overlap, and saves a lesson that was only opened.
const DELAY_MS = 1000;
const watched = new WeakSet();

// A kernel that starts writes to the notebook's metadata, which is not the student's work.
function workIn(model) {
  return JSON.stringify(model.cells ? model.toJSON().cells : model.toString());
}

async function keepSaved(context) {
  const { model } = context;
  const save = context.save.bind(context);
  let lastSave = Promise.resolve();
  let isSaved = false;
  let isDue = false;

  // Jupyter takes a save that is still under way for someone else's change to the file.
  context.save = () => {
    isSaved = true;
    const thisSave = lastSave.then(save);
    lastSave = thisSave.catch(() => {});
    return thisSave;
  };

  await context.ready;
  const opened = workIn(model);
  model.contentChanged.connect(async () => {
    if (isDue) return;
    isDue = true;
    await new Promise((resolve) => setTimeout(resolve, DELAY_MS));
    await lastSave;
    isDue = false;
    if (context.isDisposed || !context.canSave || !model.dirty) return;
    if (isSaved || workIn(model) !== opened) {
      // Jupyter itself tells of a save that fails.
      context.save().catch(() => {});
    } else {
      // A saved copy would hide the site's lesson, and so any later correction of it.
      model.dirty = false;
    }
  });
}

// JupyterLite sets `jupyterapp` just before it starts, when no document is open yet.
Object.defineProperty(window, "jupyterapp", {
  configurable: true,
  set(app) {
    Object.defineProperty(window, "jupyterapp", { value: app });
    for (const editor of ["Notebook", "Editor"]) {
      app.docRegistry.addWidgetExtension(editor, {
        createNew(_widget, context) {
          if (!watched.has(context)) keepSaved(context);
          watched.add(context);
        },
      });
    }
  },
});
