// A table that sorts, filters and saves itself as CSV.
//
// A column has a `title` and the `value` of a row, which is what sorts and what is saved. Optionally it has a `unit`,
// which makes it a column of numbers; a function to `show` the value; a `style` class; and `onlyInCsv`.
// A column of the style 'prose' comes last, and gets a line of its own on a narrow screen.

const textOrder = new Intl.Collator('en', {numeric: true});
const scrollPositions = new Map(); // of the tables' boxes, by id, to restore them after a redraw

function cellOf(column, row) {
  const value = column.value(row);
  if (column.show) return column.show(value, row);
  return column.style?.includes('name') ? breakable(value) : quantity(value, column.unit);
}
const classOf = column => column.style ?? (column.unit != null ? 'number' : null);

// Every word of the filter must be somewhere in the row. Rows without a value sort last, either way.
function chosenRows({id, columns, rows}) {
  const words = (view.get(`${id}.filter`) ?? '').toLowerCase().split(/\s+/).filter(Boolean);
  const matches = row => {
    const text = columns.map(column => quantity(column.value(row), column.unit)).join(' ').toLowerCase();
    return words.every(word => text.includes(word));
  };
  const found = words.length > 0 ? rows.filter(matches) : [...rows];
  const [, sign, title] = /^([+-])(.*)$/s.exec(view.get(`${id}.sort`) ?? '') ?? [];
  const value = columns.find(column => column.title === title)?.value;
  return value == null ? found : found.sort((first, second) => {
    const [one, other] = [value(first), value(second)];
    if (one == null || other == null) return (one == null) - (other == null);
    const order = typeof one === 'number' && typeof other === 'number' ? one - other : textOrder.compare(one, other);
    return sign === '+' ? order : -order;
  });
}

function headingOf(id, column, onChange) {
  const order = {[`+${column.title}`]: 'ascending', [`-${column.title}`]: 'descending'}[view.get(`${id}.sort`)];
  const orders = column.unit != null ? ['-', '+', null] : ['+', '-', null];
  const next = orders[(orders.indexOf({ascending: '+', descending: '-'}[order] ?? null) + 1) % orders.length];
  return html('th', {scope: 'col', class: classOf(column), 'aria-sort': order},
    button(`${id} by ${column.title}`, column.title, () => onChange({[`${id}.sort`]: next && next + column.title})));
}

function rowOf({id, rows, onChoose, isChosen}, columns, row) {
  const cells = columns.map(column => cellOf(column, row));
  if (onChoose) cells[0] = html('button', {type: 'button', class: 'link', 'data-key': `${id} row ${rows.indexOf(row)}`}, cells[0]);
  return html('tr', {class: onChoose && 'choice', 'aria-current': isChosen?.(row) && 'true', onclick: onChoose && (() => onChoose(row))},
    cells.map((cell, index) => html('td', {class: classOf(columns[index])}, cell)));
}

function scrollToChosenRow(box) {
  const row = box.querySelector('[aria-current]');
  box.scrollTop = scrollPositions.get(box.dataset.table) ?? 0;
  if (row && (row.offsetTop < box.scrollTop || row.offsetTop > box.scrollTop + box.clientHeight - row.offsetHeight)) {
    box.scrollTop = row.offsetTop - box.clientHeight / 2;
  }
}

// `description` has an `id`, a `title`, `columns` and `rows`. Optionally it has text `about` it; a `limit` on the rows
// shown at first; `isTall` for a box that scrolls; more `tools`; and the functions `onChoose` and `isChosen` of a row.
function table(description) {
  const {id, title, about, columns, rows, limit = 12, isTall, tools} = description;
  const shownColumns = columns.filter(column => !column.onlyInCsv);
  const box = html('div', {class: isTall ? 'rows tall' : 'rows', 'data-table': id, onscroll: () => scrollPositions.set(id, box.scrollTop)});
  const bottom = html('p', {class: 'note more'});

  function change(changes) {
    view.keep(changes);
    keepingFocus(fill);
  }
  function fill() {
    const found = chosenRows(description);
    const showsAll = isPrinting || view.get(`${id}.all`) != null;
    const shown = found.filter((row, index) => showsAll || index < limit || description.isChosen?.(row));
    box.replaceChildren(html('table', {'aria-label': title, style: {'--columns': shownColumns.filter(column => column.style !== 'prose').length}},
      html('thead', {}, html('tr', {}, shownColumns.map(column => headingOf(id, column, change)))),
      html('tbody', {}, shown.map(row => rowOf(description, shownColumns, row)))));
    bottom.replaceChildren(...nodesOf([
      found.length === 0 ? 'No row matches.' : shown.length < rows.length && `${number(shown.length)} of ${counted(rows.length, 'row')}. `,
      found.length > limit && button(`${id}.all`, showsAll ? 'Show fewer' : `Show all ${number(found.length)}`,
        () => change({[`${id}.all`]: showsAll ? null : 1}))]));
  }
  fill();

  const filter = (rows.length > 5 || view.get(`${id}.filter`)) && html('input', {
    type: 'search', placeholder: 'Filter', 'aria-label': `Filter ${title}`, 'data-key': `${id}.filter`, autocomplete: 'off',
    value: view.get(`${id}.filter`), oninput: () => change({[`${id}.filter`]: filter.value || null})});
  const csv = () => [columns.map(column => column.unit ? `${column.title} (${column.unit})` : column.title),
    ...chosenRows(description).map(row => columns.map(column => column.value(row)))];
  return card(title, [tools, filter, csvButton(id, csv)], about && note(about), box, bottom);
}
