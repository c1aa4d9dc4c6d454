//! Where the library's containers keep their elements. An allocator, a comparison or a deleter that has a state lies
//! first in an object, so the words that matter are counted from its end.
//!
//! No word is trusted: a container may be half built or overwritten, so every walk is bounded.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::Memory;
use crate::types::{Kind, Type};

const WORD: usize = size_of::<usize>();
/// The bytes in a string itself, and in each chunk of a deque.
const SHORT_STRING: usize = 16;
const DEQUE_CHUNK: usize = 512;
/// A red-black tree of any size is less deep.
const DEEPEST_TREE: usize = 128;

/// The name of a node's pointer, and the word that it is.
pub type Links = &'static [(&'static str, usize)];

const SINGLE: Links = &[("next", 0)];
const DOUBLE: Links = &[("next", 0), ("previous", 1)];
const LEFT: usize = 2;
const RIGHT: usize = 3;
const BRANCHES: Links = &[("left", LEFT), ("right", RIGHT)];

#[derive(Default)]
pub struct Contents {
    /// Unknown for a long `forward_list`.
    pub size: Option<usize>,
    /// For a hash table, its buckets.
    pub capacity: Option<usize>,
    /// The buffer, or the node that leads to the others.
    pub entry: usize,
    /// Enough of them to hold the first elements.
    pub stretches: Vec<Stretch>,
}

/// A buffer, or a node.
#[derive(Clone, PartialEq)]
pub struct Stretch {
    pub first: usize,
    pub slots: usize,
    /// The slots that hold elements.
    pub live: Range<usize>,
    /// For a node, its address and its pointers.
    pub node: Option<(usize, Links)>,
}

impl Contents {
    pub fn elements(&self, element: &Type) -> impl Iterator<Item = usize> {
        let size = element.size;
        self.stretches.iter().flat_map(move |stretch| stretch.live.clone().map(move |slot| stretch.first + slot * size))
    }
}

/// Reads a string, a view or a container as far as its first `most` elements.
pub fn contents(memory: &dyn Memory, address: usize, ty: &Type, most: usize) -> Option<Contents> {
    let element = ty.element.filter(|element| element.size > 0)?;
    let (end, reader) = (address.checked_add(ty.size)?, Reader { memory, element, most });
    match ty.kind {
        Kind::String => reader.string(end),
        Kind::StringView => reader.last(end).and_then(|[size, first]| reader.buffer(first, size, None)),
        Kind::Span if ty.size == WORD => reader.buffer(memory.word(address)?, ty.count, None),
        Kind::Span => reader.last(end).and_then(|[first, size]| reader.buffer(first, size, None)),
        Kind::Vector => {
            let [first, last, limit] = reader.last(end)?;
            reader.buffer(first, reader.distance(first, last)?, Some(reader.distance(first, limit)?))
        }
        Kind::Deque => reader.deque(end),
        Kind::List => {
            let [first, _, size] = reader.last(end)?;
            Some(Contents { size: Some(size), ..reader.chain(first, end - 3 * WORD, DOUBLE) })
        }
        Kind::ForwardList => reader.last(end).map(|[first]| reader.chain(first, 0, SINGLE)),
        Kind::HashTable => {
            let [buckets, first, size] = reader.last(end - 3 * WORD)?;
            Some(Contents { size: Some(size), capacity: Some(buckets), ..reader.chain(first, 0, SINGLE) })
        }
        Kind::Tree => reader.tree(end),
        _ => None,
    }
}

/// The size of a `vector<bool>`, and the address of its bits.
pub fn bits(memory: &dyn Memory, address: usize, ty: &Type) -> Option<(usize, usize)> {
    let start = address + ty.size.checked_sub(5 * WORD)?;
    let (first, last) = (memory.word(start)?, memory.word(start + 2 * WORD)?);
    let size = last.checked_sub(first)?.checked_mul(8)?.checked_add(memory.number(start + 3 * WORD, 4)? as usize)?;
    Some((size, first))
}

pub struct Owner {
    pub target: usize,
    /// How many `shared_ptr`s own the target.
    pub owners: Option<usize>,
}

pub fn owner(memory: &dyn Memory, address: usize, ty: &Type) -> Option<Owner> {
    let last = memory.word(address + ty.size - WORD)?;
    if ty.kind == Kind::UniquePointer {
        return Some(Owner { target: last, owners: None });
    }
    // A control block starts with its vptr.
    let owners = memory.number(last.wrapping_add(WORD), 4).filter(|_| last != 0);
    Some(Owner { target: memory.word(address)?, owners: owners.map(|owners| owners as usize) })
}

/// The type of what an `optional` or a `variant` holds now, at its own address, if it holds anything.
pub fn held(memory: &dyn Memory, address: usize, ty: &Type) -> Option<Option<&'static Type>> {
    if ty.kind == Kind::Variant {
        return Some(ty.parts().get(memory.number(address + ty.count, 1)? as usize).map(|alternative| alternative.ty));
    }
    let is_engaged = memory.number(address + ty.element?.size, 1)? != 0;
    Some(ty.element.filter(|_| is_engaged))
}

/// The function through which a `std::function` calls its target, which each type of target has its own of. 0 if empty.
pub fn invoker(memory: &dyn Memory, address: usize) -> Option<usize> {
    if memory.word(address + 2 * WORD)? == 0 { Some(0) } else { memory.word(address + 3 * WORD) }
}

struct Reader<'a> {
    memory: &'a dyn Memory,
    element: &'a Type,
    most: usize,
}

impl Reader<'_> {
    /// The words just before `end`.
    fn last<const COUNT: usize>(&self, end: usize) -> Option<[usize; COUNT]> {
        let mut words = [0; COUNT];
        for (index, word) in words.iter_mut().enumerate() {
            *word = self.memory.word(end.checked_sub((COUNT - index) * WORD)?)?;
        }
        Some(words)
    }

    fn distance(&self, first: usize, last: usize) -> Option<usize> {
        Some(last.checked_sub(first)? / self.element.size)
    }

    fn buffer(&self, first: usize, size: usize, capacity: Option<usize>) -> Option<Contents> {
        let slots = Some(capacity.unwrap_or(size)).filter(|&slots| slots >= size)?;
        first.checked_add(slots.checked_mul(self.element.size)?)?;
        let stretches = vec![Stretch { first, slots, live: 0..size, node: None }];
        Some(Contents { size: Some(size), capacity, entry: first, stretches })
    }

    fn string(&self, end: usize) -> Option<Contents> {
        let inside = end - SHORT_STRING;
        let [first, size] = self.last(inside).filter(|&[first, _]| first != 0)?;
        let capacity = if first == inside { SHORT_STRING / self.element.size - 1 } else { self.memory.word(inside)? };
        self.buffer(first, size, Some(capacity))
    }

    /// Each of its two iterators is a position, the ends of its chunk, and that chunk's place in a table.
    fn deque(&self, end: usize) -> Option<Contents> {
        let [start, first_chunk, _, first_place, finish, last_chunk, _, last_place] = self.last(end)?;
        let slots = (DEQUE_CHUNK / self.element.size).max(1);
        let (mut skipped, chunks) = (self.distance(first_chunk, start)?, last_place.checked_sub(first_place)? / WORD);
        let size = chunks.checked_mul(slots)?.checked_add(self.distance(last_chunk, finish)?)?.checked_sub(skipped)?;
        let (mut stretches, mut left) = (Vec::new(), size);
        // An empty one has a chunk too.
        while (left > 0 || stretches.is_empty()) && size - left < self.most {
            let first = self.memory.word(first_place.wrapping_add(stretches.len() * WORD))?;
            let count = left.min(slots.checked_sub(skipped).filter(|&room| room > 0)?);
            first.checked_add(slots * self.element.size)?;
            stretches.push(Stretch { first, slots, live: skipped..skipped + count, node: None });
            (left, skipped) = (left - count, 0);
        }
        Some(Contents { size: Some(size), capacity: None, entry: start, stretches })
    }

    /// The element follows the last of the links.
    fn node(&self, address: usize, links: Links) -> Stretch {
        let words = links.last().map_or(0, |&(_, word)| word + 1);
        let first = address.wrapping_add((words * WORD).next_multiple_of(self.element.align as usize));
        Stretch { first, slots: 1, live: 0..1, node: Some((address, links)) }
    }

    fn chain(&self, entry: usize, end: usize, links: Links) -> Contents {
        let (mut stretches, mut node) = (Vec::new(), entry);
        while node != end
            && stretches.len() < self.most
            && let Some(next) = self.memory.word(node)
        {
            stretches.push(self.node(node, links));
            node = next;
        }
        Contents { size: (node == end).then_some(stretches.len()), capacity: None, entry, stretches }
    }

    fn tree(&self, end: usize) -> Option<Contents> {
        let [root, _, _, size] = self.last(end)?;
        let branch = |node: usize, side: usize| self.memory.word(node.wrapping_add(side * WORD));
        let (mut stretches, mut above, mut next) = (Vec::new(), Vec::new(), Some(root));
        while let Some(node) = next.filter(|_| stretches.len() < self.most && above.len() < DEEPEST_TREE) {
            if node != 0 {
                above.push(node);
                next = branch(node, LEFT);
            } else {
                let Some(node) = above.pop() else { break };
                stretches.push(self.node(node, BRANCHES));
                next = branch(node, RIGHT);
            }
        }
        Some(Contents { size: Some(size), capacity: None, entry: root, stretches })
    }
}
