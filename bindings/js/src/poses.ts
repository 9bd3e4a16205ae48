/**
 * The poses of many bodies in one typed array, which `readPoses` fills again and again. It lies outside the module's
 * memory, so it stays whole when that grows.
 */
export class Poses {
  /** How many numbers a body takes. */
  static readonly STRIDE = 8;

  /**
   * For each body, in the order of their ids: its id, `x y z` of its position, and `x y z w` of its rotation. An id
   * that is a `bigint` shows as NaN. The array is replaced when it is too short, so take it afresh after each read.
   */
  data = new Float64Array(0);

  /** How many bodies it holds. */
  count = 0;
}
