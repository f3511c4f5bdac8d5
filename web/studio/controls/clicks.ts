/**
 * A click listener for a box whose buttons change or move when they are pressed. The second click
 * of a double click would fall on whatever has taken the first one's place, so it goes no further.
 */
export const firstClickOnly = {
  capture: true,
  handleEvent(event: MouseEvent): void {
    if (event.detail > 1) event.stopPropagation();
  },
};
