// Pictures of the surfaces that the run wrote.

function picturesSection() {
  const part = chosenPart();
  const resources = resourceTraffic(part);
  const all = data.pictures.map(picture => ({...picture, ...resources.find(one => one.name === picture.resource)}));
  if (all.length === 0) return null;
  const useOf = ({traffic}) => isWholeRun(part) || sum(traffic) === 0 ? 0 : traffic[1] + traffic[3] > 0 ? 2 : 1;
  const shown = all.sort((one, other) => useOf(other) - useOf(one));
  const use = picture => useOf(picture) > 0 && badge('info', `${shortened(part.name, 20)} ${useOf(picture) === 2 ? 'writes' : 'reads'} it`);
  const missing = shown.filter(picture => !picture.jpeg);
  return card('Surfaces that the run writes', null,
    note('Each is a compressed preview of the surface at the end of the run. --dump NAME=FILE.png saves its exact pixels.'),
    html('div', {class: 'pictures'}, shown.filter(picture => picture.jpeg).map(picture => html('figure', {},
      html('img', {src: `data:image/jpeg;base64,${picture.jpeg}`, alt: `The picture in ${picture.name}`}),
      html('figcaption', {}, strong(picture.name), ' ', use(picture), note(`${picture.attributes.split(',')[0]}. ${picture.remark}`))))),
    distinct(missing.map(picture => picture.remark)).map(remark =>
      note(`No picture of ${listed(missing.filter(picture => picture.remark === remark).map(picture => picture.name))}. ${remark}`)));
}
