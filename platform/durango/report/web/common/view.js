// What the reader has chosen. It lives only in the URL, so Back, a reload and a copied link all keep it.

const view = {
  get: key => new URLSearchParams(location.hash.slice(1)).get(key),

  // A null value removes its key.
  urlWith(changes) {
    const all = new URLSearchParams(location.hash.slice(1));
    Object.entries(changes).forEach(([key, value]) => value == null ? all.delete(key) : all.set(key, value));
    return `#${all}`;
  },

  // For a change that Back should undo. It redraws one section, or the whole page.
  go(changes, section) {
    history.pushState(null, '', view.urlWith(changes));
    redraw(section);
  },

  // For a small change, such as a letter in a filter. The caller redraws what it affects.
  keep: changes => history.replaceState(null, '', view.urlWith(changes)),
};
