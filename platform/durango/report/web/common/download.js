// Saves tables as CSV, and charts as pictures.

function download(name, url) {
  html('a', {href: url, download: name}).click();
}

// Text that a spreadsheet would take for a formula gets an apostrophe in front, as in the program's own CSV files.
function csvCell(value) {
  if (typeof value !== 'string') return String(value ?? '');
  const text = /^[=+\-@\t\r]/.test(value) && !/^-[0-9.]+$/.test(value) ? `'${value}` : value;
  return /[,"\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

// `rows` gives the headings, and then the rows. The byte order mark tells spreadsheets that the file is UTF-8.
const csvButton = (name, rows) => button(`${name}.csv`, 'CSV', () => download(`${name}.csv`, URL.createObjectURL(
  new Blob(['\ufeff', ...rows().map(row => `${row.map(csvCell).join(',')}\n`)], {type: 'text/csv'}))), {title: 'Save as CSV'});

// Paints a card's titles, legends and charts where they are on the screen.
function pictureOf(source) {
  const origin = source.getBoundingClientRect();
  const scale = 2;
  const canvas = html('canvas', {width: origin.width * scale, height: origin.height * scale});
  const pen = canvas.getContext('2d');
  pen.scale(scale, scale);
  pen.fillStyle = themeColour('card');
  pen.fillRect(0, 0, origin.width, origin.height);
  pen.textBaseline = 'middle';
  for (const node of source.querySelectorAll('h3, h4, .legend i, .legend span, canvas')) {
    const {left, top, width, height} = node.getBoundingClientRect();
    const [x, y] = [left - origin.left, top - origin.top];
    const style = getComputedStyle(node);
    pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    pen.fillStyle = node.tagName === 'I' ? style.backgroundColor : style.color;
    if (node.tagName === 'CANVAS') pen.drawImage(node, x, y, width, height);
    else if (node.tagName === 'I') pen.fillRect(x, y, width, height);
    else pen.fillText(node.textContent, x, y + height / 2);
  }
  return canvas.toDataURL();
}

const pictureButton = name => button(`${name}.png`, 'PNG',
  event => download(`${name}.png`, pictureOf(event.target.closest('.card'))), {title: 'Save as a picture'});
