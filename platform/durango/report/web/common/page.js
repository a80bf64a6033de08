// The frame of a page: its title, a bar with its menus and links, and its sections.

let page;
let isPrinting = false;

// `description` has a `title`, a `subtitle`, a function for the `controls`, and `sections`. Each of those has an
// `id`, a `link` text, a `heading` and a function to `draw` it. One that draws nothing is left out.
function showPage(description) {
  page = description;
  document.title = page.title;
  document.body.append(
    html('header', {}, html('p', {class: 'brand'}, 'Durango'), html('h1', {}, page.title), note(page.subtitle)),
    html('div', {id: 'bar'}, html('div', {id: 'controls'}), html('nav', {'aria-label': 'Sections'})),
    html('main', {}, page.sections.map(({id}) => html('section', {id, tabindex: -1}))),
    html('footer', {}, note('The charts are drawn by Chart.js, whose MIT licence is in the source of this page.')));
  addEventListener('popstate', () => redraw());
  matchMedia('(prefers-color-scheme: dark)').onchange = () => isPrinting || redraw();
  addEventListener('beforeprint', () => setPrinting(true));
  addEventListener('afterprint', () => setPrinting(false));
  redraw();
}

// On paper the colours are light, and tables have all their rows.
function setPrinting(value) {
  isPrinting = value;
  document.documentElement.classList.toggle('printing', value);
  redraw();
}

function showSection(id) {
  const section = document.getElementById(id);
  section.scrollIntoView();
  section.focus({preventScroll: true});
}

// Runs `change`, and then gives the focus back to the control that had it.
function keepingFocus(change) {
  const key = document.activeElement?.dataset.key;
  change();
  if (key != null) document.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({preventScroll: true});
}

function drawSection({id, heading, draw}) {
  const section = document.getElementById(id);
  const content = draw();
  section.querySelectorAll('canvas').forEach(canvas => Chart.getChart(canvas)?.destroy());
  section.hidden = !content;
  section.replaceChildren(...nodesOf([heading && html('h2', {}, heading), content]));
}

// Redraws one section, or all. The section that is being read stays where it is on the screen.
function redraw(only) {
  const anchor = [...document.querySelectorAll('section')].find(one => one.getBoundingClientRect().bottom > innerHeight / 3);
  const top = anchor?.getBoundingClientRect().top;
  keepingFocus(() => {
    page.sections.filter(({id}) => only == null || id === only).forEach(drawSection);
    if (only != null) return;
    document.getElementById('controls').replaceChildren(...nodesOf([page.controls()]));
    document.querySelector('nav').replaceChildren(...page.sections.filter(({id}) => !document.getElementById(id).hidden)
      .map(({id, link}) => button(`go to ${id}`, link, () => showSection(id))));
  });
  startCharts();
  document.querySelectorAll('.rows.tall').forEach(scrollToChosenRow);
  if (scrollY > 0 && anchor && !anchor.hidden) scrollBy(0, anchor.getBoundingClientRect().top - top);
}
