// Lays a directed graph out in columns, callers before callees.

// Gives the columns, a slot for each node, and each edge's route of slots from left to right.
// A slot with no `key` keeps a lane free for an edge that passes its column.
function layOut(keys, edges) {
  const depths = depthsOf(keys, edges);
  const columns = [];
  const addSlot = (column, key) => {
    const slot = { key, column, left: [], right: [] };
    (columns[column] ??= []).push(slot);
    return slot;
  };
  const slots = new Map(keys.map((key) => [key, addSlot(depths.get(key), key)]));
  const routes = new Map(edges.map((edge) => {
    const [first, last] = [slots.get(edge.from), slots.get(edge.to)].sort((a, b) => a.column - b.column);
    const route = [first];
    for (let column = first.column + 1; column <= last.column; column++) {
      const slot = column < last.column ? addSlot(column) : last;
      route.at(-1).right.push(slot);
      slot.left.push(route.at(-1));
      route.push(slot);
    }
    return [edge, route];
  }));
  untangle(columns);
  return { columns, slots, routes };
}

// The longest way to each node, without the edges that close a cycle.
function depthsOf(keys, edges) {
  const outgoing = groupBy(edges, (edge) => [edge.from]);
  const callees = (key) => (outgoing.get(key) ?? []).map((edge) => edge.to);
  const [seen, order] = [new Set(), []];
  const visit = (key) => {
    if (seen.has(key)) return;
    seen.add(key);
    callees(key).forEach(visit);
    order.unshift(key);
  };
  const called = new Set(edges.map((edge) => edge.to));
  [...keys.filter((key) => !called.has(key)), ...keys].forEach(visit);
  const depths = new Map(keys.map((key) => [key, 0]));
  order.forEach((key, position) => {
    for (const next of callees(key).filter((next) => order.indexOf(next) > position)) {
      depths.set(next, Math.max(depths.get(next), depths.get(key) + 1));
    }
  });
  return depths;
}

// Sweeps to and fro, moving each slot towards the middle of its neighbours.
function untangle(columns) {
  const rank = (column) => column.forEach((slot, index) => (slot.place = (index + 0.5) / column.length));
  columns.forEach(rank);
  for (const side of ["left", "right", "left", "right", "left"]) {
    for (const column of side === "left" ? columns : [...columns].reverse()) {
      for (const slot of column.filter((slot) => slot[side].length)) {
        slot.place = slot[side].reduce((sum, other) => sum + other.place, 0) / slot[side].length;
      }
      rank(column.sort((a, b) => a.place - b.place));
    }
  }
}
