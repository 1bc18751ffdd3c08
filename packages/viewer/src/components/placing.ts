// Where on the canvas to put a callout, so that it hides no pin.

interface Spot {
  x: number;
  y: number;
}

/** In pixels: the most that a callout takes, and what it keeps from its place and the canvas's edges. */
const [WIDTH, HEIGHT, GAP, EDGE] = [240, 110, 20, 8];
/** A pin reaches this far aside of its place, and this far above it. */
const [PIN_SIDE, PIN_HEIGHT] = [16, 44];

/** The top left corner of a callout about `place`: below that, or on whichever side hides fewest `pins`. */
export function clearOf(pins: Spot[], place: Spot, canvas: Spot): Spot {
  const within = (value: number, most: number) => Math.max(EDGE, Math.min(value, most - EDGE));
  const [lefts, tops] = [
    [-WIDTH / 2, GAP, -GAP - WIDTH],
    [GAP, -PIN_HEIGHT - HEIGHT, -HEIGHT / 2],
  ];
  const corners = tops.flatMap((top) =>
    lefts.map((left) => ({
      x: within(place.x + left, canvas.x - WIDTH),
      y: within(place.y + top, canvas.y - HEIGHT),
    })),
  );
  const hidden = ({ x, y }: Spot) =>
    pins.filter(
      (pin) =>
        Math.abs(pin.x - x - WIDTH / 2) < WIDTH / 2 + PIN_SIDE &&
        pin.y + EDGE > y &&
        pin.y - PIN_HEIGHT < y + HEIGHT,
    ).length;
  return corners.reduce((best, corner) => (hidden(corner) < hidden(best) ? corner : best));
}
