// Builds elements. Strings only ever become text nodes, so no name can turn into markup.

const nodesOf = children => children.flat(Infinity).filter(child => child != null && child !== false && child !== '');

// Functions become event handlers, and `style` is an object. An attribute that is null or false is left out.
function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name === 'style') Object.entries(value).forEach(([property, text]) => node.style.setProperty(property, text));
    else if (typeof value === 'function') node[name] = value;
    else if (value != null && value !== false) node.setAttribute(name, value);
  }
  nodesOf(children).forEach(child => node.append(child));
  return node;
}

const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

const code = text => html('code', {}, text);
// A name that may wrap after a dot or a slash, or within a very long word.
const breakable = name => (name.match(/[^./]{0,23}[./]|[^./]{1,24}/gu) ?? []).map(part => [part, html('wbr', {})]);
const dottedName = name => html('span', {class: 'term'}, breakable(name));
const strong = (...content) => html('strong', {}, content);
const note = (...content) => html('p', {class: 'note'}, content);
// On the fitted and assumed parameters that a verdict rests on.
const verdictNote = verdict => verdict?.note && html('p', {class: 'rests-on'}, verdict.note);
const paragraph = (...content) => html('p', {}, content);

// `key` names a control, so that it has the focus again after the page is redrawn.
const button = (key, label, onclick, attributes = {}) =>
  html('button', {type: 'button', 'data-key': key, onclick, ...attributes}, label);

// `choices` are pairs of a value and its label.
function menu(key, label, choices, chosen, onChoose) {
  const select = html('select', {'data-key': key, autocomplete: 'off', onchange: () => onChoose(select.value)},
    choices.map(([value, text]) => html('option', {value}, text)));
  select.value = chosen;
  return html('label', {class: 'menu'}, html('span', {}, label), select);
}

// A tone is 'good', 'warn', 'bad' or 'info'.
const badge = (tone, text) => html('span', {class: `badge ${tone}`}, text);
const statusTone = status => ({passed: 'good', interrupted: 'warn', 'not run': 'warn'})[status] ?? 'bad';
const statusBadge = status => badge(statusTone(status), status);

// A bar of coloured parts, each a share of its full length.
const bar = parts => html('span', {class: 'bar', 'aria-hidden': 'true'}, parts.map(({share, colour, title}) =>
  html('i', {title, style: {width: `${clamp(share, 0, 1) * 100}%`, background: colour}})));
const withBar = (text, share, colour = 'var(--series0)') => html('span', {class: 'with-bar'}, text, bar([{share, colour}]));

// One of the large answers at the top of a page.
const answer = (id, question, tone, headline, ...details) => html('div', {class: `answer ${tone}`, id},
  html('h3', {}, question), html('p', {class: 'headline'}, headline), details);

// Findings are {tone, label, text}.
const findingList = findings => findings.length > 0 && html('ul', {class: 'findings'}, findings.map(({tone, label, text}) =>
  html('li', {}, badge(tone, label), html('span', {}, text))));

const card = (title, tools, ...content) => html('div', {class: 'card'},
  html('div', {class: 'card-top'}, html('h3', {}, title), html('div', {class: 'tools'}, tools)), content);
