export type Pen = CanvasRenderingContext2D;

/** A canvas that fills its frame, and is drawn on in units of one cell. */
export class Stage {
  private readonly canvas = document.createElement("canvas");
  private cols = 1;
  private rows = 1;
  private width = 0;
  private picture: (pen: Pen) => void = () => {};

  constructor(private readonly frame: HTMLElement) {
    this.canvas.ariaHidden = "true";
    frame.append(this.canvas);
    new ResizeObserver(() => {
      this.width = frame.clientWidth;
      this.draw(this.picture);
    }).observe(frame);
  }

  shape(rows: number, cols: number): void {
    this.rows = rows;
    this.cols = cols;
    this.frame.style.setProperty("--rows", String(rows));
    this.frame.style.setProperty("--cols", String(cols));
  }

  draw(picture: (pen: Pen) => void): void {
    this.picture = picture;
    const width = Math.round(this.width * devicePixelRatio);
    const cell = width / this.cols;
    const height = Math.round(cell * this.rows);
    const pen = this.canvas.getContext("2d");
    if (!pen || width === 0) return;
    if (this.canvas.width !== width || this.canvas.height !== height) {
      Object.assign(this.canvas, { width, height });
    }
    pen.setTransform(cell, 0, 0, cell, 0, 0);
    pen.clearRect(0, 0, this.cols, this.rows);
    picture(pen);
  }
}
