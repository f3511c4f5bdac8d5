/** What Python says about a result. Programs go by the code, and only people read the text. */
export interface Note {
  code: string;
  text: string;
}

export const textsOf = (notes: Note[]): string[] => notes.map(({ text }) => text);
