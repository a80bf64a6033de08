// Numbers as text, with their units.

const noValue = '–';
const numberFormat = new Intl.NumberFormat('en', {maximumFractionDigits: 12});

// Whole numbers are counts, so they keep all their digits.
const number = (value, digits = 4) => numberFormat.format(Number.isInteger(value) ? value : Number(value.toPrecision(digits)));

function scaled(value, factor, units, digits = 4) {
  if (value == null) return noValue;
  const power = clamp(Math.floor(Math.log(Math.abs(value) || 1) / Math.log(factor) + 1e-9), 0, units.length - 1);
  return `${number(Number((value / factor ** power).toPrecision(digits)), digits)} ${units[power]}`;
}

const duration = (ns, digits) => scaled(ns, 1000, ['ns', 'µs', 'ms', 's'], digits);
const size = bytes => scaled(bytes, 1024, ['B', 'KiB', 'MiB', 'GiB', 'TiB']);
const percent = share => share > 0 && share < 0.005 ? '<1%' : `${Math.round(share * 100)}%`;

function quantity(value, unit) {
  if (value == null) return noValue;
  if (typeof value !== 'number') return String(value);
  switch (unit) {
  case 'ns': return duration(value);
  case 'B': return size(value);
  case 'Hz': case 'B/s': case 'T/s': return scaled(value, 1000, ['', 'k', 'M', 'G', 'T'].map(prefix => prefix + unit));
  case 'share': return `${number(value * 100, 3)}%`;
  case '%': return `${number(value, 3)}%`;
  default: return `${number(value)} ${unit ?? ''}`.trim();
  }
}

const metricText = (metric, value) => quantity(value, aboutMetric(metric).unit);
const counted = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;
const capitalised = text => text.charAt(0).toUpperCase() + text.slice(1);
const listed = words => new Intl.ListFormat('en-GB').format(words);
const shortened = (text, most) => [...text].length > most ? `${[...text].slice(0, most - 1).join('')}…` : text;
const changeText = share => `${share > 0 ? '+' : ''}${(share * 100).toFixed(1)}%`.replace(/^[+-]0\.0%/, '0.0%');
