export const FILE_TYPES = {
  png: { name: 'PNG picture', extensions: ['png'] },
  svg: { name: 'SVG drawing', extensions: ['svg'] },
  csv: { name: 'CSV table', extensions: ['csv'] },
  tex: { name: 'LaTeX table', extensions: ['tex'] },
  html: { name: 'Web page', extensions: ['html'] },
  pdf: { name: 'PDF document', extensions: ['pdf'] },
};

export const DRAWING_TYPES = [FILE_TYPES.png, FILE_TYPES.svg];
export const FIGURE_TYPES = [...DRAWING_TYPES, FILE_TYPES.csv];
export const TABLE_TYPES = [FILE_TYPES.csv, FILE_TYPES.tex];
