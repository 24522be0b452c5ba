// The player's ships, with the facts that `referee/board` has worked out for each. No rule is
// known here: a move, a chance or a contradiction is only ever looked up.

export class Fleet {
  repeat = null; // the last round's orders, once the advice has come
  knowsAllClashes = false; // and not only those among taps and buttons
  #odds = new Map(); // by a ship's name, then an enemy's tag
  #options = new Map();

  constructor(facts, board) {
    this.shared = facts.shared;
    this.round = facts.round;
    this.known = new Map(board.ships.map((ship) => [ship.tag, ship]));
    this.pieces = new Map(board.frames.at(-1).pieces.map((piece) => [piece.tag, piece]));
    this.enemies = facts.enemies.map((tag) => this.known.get(tag));
    this.ships = facts.ships.map((ship) => ({
      ...ship,
      ...this.shared[ship.aids],
      form: this.fields(this.shared[ship.form]),
      clashes: this.shared[ship.clashes],
      standing: this.shared[ship.standing],
      bandNames: this.shared[ship.bandNames],
    }));
    this.byTag = new Map(this.ships.map((ship) => [ship.tag, ship]));
    this.enemyNames = new Map(this.enemies.map((enemy) => [enemy.name, enemy]));
  }

  // It may come in parts.
  takeAdvice({ clashes, shared, odds, repeat }) {
    if (clashes) this.#takeClashes(new Map(Object.entries(clashes)), shared);
    if (odds) this.#takeOdds(odds);
    if (repeat) this.repeat = new Map(Object.entries(repeat));
  }

  #takeClashes(numbers, shared) {
    for (const ship of this.ships) ship.clashes = shared[numbers.get(ship.name)] ?? ship.clashes;
    this.knowsAllClashes = true;
  }

  #takeOdds({ table, shared }) {
    for (const [name, against] of Object.entries(table)) {
      if (!this.#odds.has(name)) this.#odds.set(name, new Map());
      for (const [tag, number] of Object.entries(against)) {
        this.#odds.get(name).set(tag, shared[number]);
      }
    }
  }

  odds(ship, enemy) {
    return this.#odds.get(ship.name)?.get(enemy.tag);
  }

  fields(numbers) {
    return numbers.map((number) => this.shared[number]);
  }

  // The field of a ship's form that a path leads to, if it has one.
  fieldAt(ship, path) {
    let fields = ship.form;
    let field;
    for (const key of path) {
      field = fields.find((each) => each.key === key);
      fields = this.fields(field?.fields ?? []);
    }
    return field;
  }

  optionsOf(field) {
    if (!field.more) return this.shared[field.options];
    if (!this.#options.has(field)) {
      const kept = this.shared[field.options].filter((option) => !field.less.includes(option));
      this.#options.set(field, [...kept, ...field.more].sort());
    }
    return this.#options.get(field);
  }

  // A ship's buttons: those that its rules name, and one for each yes-or-no order.
  buttonsOf(ship) {
    const flags = ship.form.filter((field) => field.kind === "flag");
    const plain = flags.map(({ label, key, help }) => ({ label, help, path: [key], value: true }));
    return [...ship.shortcuts, ...plain];
  }

  // Places are as orders give them, with north up.
  placeOf({ tag }) {
    const piece = this.pieces.get(tag);
    return piece && { x: piece.x, y: -piece.y };
  }

  // Its furthest move in each direction, as [dx, dy, speed], if it can move.
  reachOf(ship, orders) {
    return ship.reach && this.shared[ship.reach[orders.retreat ?? null]];
  }

  // Where a ship ends up if it heads for a place: there, or at the edge of its reach.
  moveTowards(ship, orders, goal) {
    const reach = this.reachOf(ship, orders);
    const start = this.placeOf(ship);
    const dx = Math.round(goal.x) - start.x;
    const dy = Math.round(goal.y) - start.y;
    const turns = (Math.atan2(dy, dx) / (2 * Math.PI) + 1) % 1;
    const index = Math.floor(turns * reach.length + 1e-9) % reach.length;
    const sides = [reach[index], reach[(index + 1) % reach.length]];

    const fullSpeed = Math.max(...reach.map(([, , speed]) => speed));
    const isWithin = sides.every(([, , speed]) => Math.hypot(dx, dy) <= speed);
    const isEdge = reach.some(([x, y]) => x === dx && y === dy);
    const miss = ([x, y]) => Math.hypot(dx - x, dy - y);
    const side = miss(sides[0]) <= miss(sides[1]) ? sides[0] : sides[1];
    const [x, y] = isWithin || isEdge ? [dx, dy] : side;
    const isSlowed = side[2] < fullSpeed && Math.hypot(x, y) > side[2] - 1.5;
    return { x: start.x + x, y: start.y + y, dx: x, dy: y, isSlowed };
  }

  // The band between two ships, where that differs from enemy to enemy.
  bandTo(ship, enemy) {
    return ship.bands ? ship.bands.charCodeAt(this.enemies.indexOf(enemy)) - 65 : null;
  }

  nearestEnemy(ship) {
    const here = this.placeOf(ship);
    const farness = (enemy) => {
      const there = this.placeOf(enemy);
      const apart = here && there ? Math.hypot(there.x - here.x, there.y - here.y) : 0;
      return this.bandTo(ship, enemy) ?? apart;
    };
    return this.enemies.toSorted((one, other) => farness(one) - farness(other))[0];
  }
}
