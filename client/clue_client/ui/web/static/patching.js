// Makes an element's children match new HTML, and changes only what differs.
"use strict";

// Nodes are kept where they can be, so that focus, scroll positions and typed text all stay.
function patchChildren(parent, wanted) {
  const spare = new Map();
  for (const node of parent.childNodes) {
    if (!spare.has(identity(node))) spare.set(identity(node), []);
    spare.get(identity(node)).push(node);
  }
  const nodes = [...wanted.childNodes].map((node) => {
    const old = spare.get(identity(node))?.shift();
    return old ? patch(old, node) : node;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else if (node.contains(document.activeElement)) next = moveUpTo(node, next);
    else parent.insertBefore(node, next);
  }
}

// To move an element would blur it, so those before it give way instead.
function moveUpTo(node, next) {
  while (next !== node) {
    const passed = next;
    next = next.nextSibling;
    passed.remove();
  }
  return node.nextSibling;
}

function identity(node) {
  return `${node.nodeName} ${node.id || node.dataset?.do?.split("@")[0] || ""}`;
}

function patch(old, wanted) {
  if (old.isEqualNode(wanted)) return old;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = wanted.nodeValue;
    return old;
  }
  for (const name of old.getAttributeNames()) {
    if (!wanted.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patchChildren(old, wanted);
  return old;
}
