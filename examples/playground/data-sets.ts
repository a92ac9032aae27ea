// The data sets that come with the page. They are part of its script, so choosing one makes no request.
const texts = import.meta.glob<string>("../data/*.csv", { query: "?raw", import: "default", eager: true });

export const dataSetFile = (name: string): File => new File([texts[`../data/${name}.csv`]], `${name}.csv`);
