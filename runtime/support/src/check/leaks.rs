//! When `main` has returned and the statics are destroyed: the blocks to which no pointer is left.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::ops::Range;

use super::subobjects;
use super::wording::{self, counted};
use crate::fault::{self, Fault, Topic};
use crate::record::heap::Block;
use crate::record::origins::{self, Form};
use crate::record::{frames, marks, slots};
use crate::site::Site;
use crate::start::is_enabled;
use crate::system::{self, load};
use crate::types::{Kind, Type};
use crate::{parts, thread};

const WORD: usize = size_of::<usize>();
const MOST_REPORTS: usize = 10;
/// A larger mapping would take too long to search, and could hold any pointer.
const LARGEST_MAPPING: usize = 2 << 30;

unsafe extern "C" {
    static environ: usize;
}

/// The lowest priority runs last.
#[used]
#[unsafe(link_section = ".fini_array.00001")]
static SEARCH: extern "C" fn() = search;

extern "C" fn search() {
    if !fault::has_recipient() {
        fault::raise_all(&leaks());
    }
}

/// It can be asked once.
pub fn leaks() -> Vec<Fault> {
    // After `exit`, or beside another thread, a register may hold the only pointer to a block.
    if !is_enabled(parts::LEAKS) || frames::frames().next().is_some() || thread::running() > 1 {
        return Vec::new();
    }
    let Some(mut waiting) = roots() else { return Vec::new() };
    while let Some(range) = waiting.pop() {
        for block in pointers_in(range).map(|(_, block)| block).filter(|block| !block.is_reached()) {
            block.set_reached();
            waiting.push(block.bytes());
        }
    }
    let mut lost: Vec<_> =
        Block::all_live().filter(|block| !block.is_reached() && block.origin().form != Form::Stack).collect();
    lost.sort_unstable_by_key(|block| block.start());
    Lost(lost).faults()
}

/// Each word that points into a live block, with that block.
fn pointers_in(range: Range<usize>) -> impl Iterator<Item = (usize, Block)> {
    let words = (range.start.next_multiple_of(WORD)..range.end.saturating_sub(WORD - 1)).step_by(WORD);
    // SAFETY: the range is mapped.
    words.filter_map(|word| {
        Block::near(unsafe { load(word) }).filter(|block| !block.is_freed()).map(|block| (word, block))
    })
}

/// All writable memory but the heap's and the support's own.
fn roots() -> Option<Vec<Range<usize>>> {
    let mut roots: Vec<_> = frames::all_storage().map(|(start, size)| start..start + size).collect();
    let thread = thread::current() as *const thread::Thread as usize;
    let mut holes = [slots::reserved(), marks::table(), origins::table(), thread..thread + size_of::<thread::Thread>()];
    holes.sort_unstable_by_key(|hole| hole.start);
    for line in String::from_utf8_lossy(&system::read_file(c"/proc/self/maps")?).lines() {
        let (start, rest) = line.split_once('-')?;
        let (end, rest) = rest.split_once(' ')?;
        let (mut start, end) = (usize::from_str_radix(start, 16).ok()?, usize::from_str_radix(end, 16).ok()?);
        if rest.ends_with("[stack]") {
            // What `main` has left there points to what it has lost. Above the environment, `putenv` may have written.
            // SAFETY: no other thread changes it.
            let live = if is_enabled(parts::HAS_MAIN) { unsafe { environ } } else { &raw const start as usize };
            start = if (start..end).contains(&live) { live } else { end };
        }
        if rest.starts_with("rw") && rest.get(3..4) == Some("p") {
            for hole in holes.iter().filter(|hole| hole.start < end) {
                roots.push(start..hole.start);
                start = start.max(hole.end);
            }
            roots.push(start..end);
        }
    }
    roots.iter().all(|root| root.len() <= LARGEST_MAPPING).then_some(roots)
}

/// In the order of their addresses.
struct Lost(Vec<Block>);

/// Blocks of one origin that no other lost block keeps, with what they keep.
struct Leak {
    first: usize,
    count: usize,
    kept: Vec<usize>,
}

impl Lost {
    /// Each word of a block that points to a lost one.
    fn edges(&self, index: usize) -> impl Iterator<Item = (usize, usize)> {
        let find = |block: Block| self.0.binary_search_by_key(&block.start(), |lost| lost.start()).ok();
        pointers_in(self.0[index].bytes()).filter_map(move |(word, block)| Some((word, find(block)?)))
    }

    /// Those that `root` leads to and that are not yet seen, itself first. `counts` is asked of each block's words.
    fn explore(&self, root: usize, is_seen: &mut [bool], counts: impl Fn(usize, usize) -> bool) -> Vec<usize> {
        let mut found = Vec::from_iter((!core::mem::replace(&mut is_seen[root], true)).then_some(root));
        let mut next = 0;
        while let Some(&index) = found.get(next) {
            let targets = self.edges(index).filter(|&(word, _)| counts(index, word)).map(|(_, to)| to);
            found.extend(targets.filter(|&to| !core::mem::replace(&mut is_seen[to], true)));
            next += 1;
        }
        found
    }

    fn leaks(&self) -> Vec<Leak> {
        // Of blocks that point to each other, the one that `new` made is likeliest to own the rest.
        let key = |index: usize| {
            let origin = self.0[index].origin();
            (origin.ty.is_none(), origin.form == Form::Elements, origin.site.map(|site| site.line))
        };
        let mut order: Vec<_> = (0..self.0.len()).collect();
        order.sort_unstable_by_key(|&index| (key(index), index));
        let mut is_seen = vec![false; self.0.len()];
        order.retain(|&index| !self.explore(index, &mut is_seen, |_, _| true).is_empty());
        // A block that started a search can be kept only by one that started a later search.
        is_seen.fill(false);
        let mut leaks: Vec<Leak> = Vec::new();
        for first in order.into_iter().rev() {
            let (kept, site) = (self.explore(first, &mut is_seen, |_, _| true), self.0[first].origin().site);
            let is_alike =
                |leak: &&mut Leak| self.0[leak.first].origin().site.zip(site).is_some_and(|(a, b)| core::ptr::eq(a, b));
            match leaks.iter_mut().find(is_alike) {
                _ if kept.is_empty() || site.is_none() => {}
                Some(leak) => leak.count += 1,
                None => leaks.push(Leak { first, count: 1, kept }),
            }
        }
        leaks
    }

    fn faults(&self) -> Vec<Fault> {
        self.leaks().iter().rev().take(MOST_REPORTS).map(|leak| self.fault(leak)).collect()
    }

    fn fault(&self, leak: &Leak) -> Fault {
        let object = self.0[leak.first].object();
        let name = wording::name(&object);
        let mut fault = match self.shared_member_in_cycle(leak) {
            Some(member) => {
                let message =
                    format!("{name} made here is never destroyed: it is in a cycle of shared_ptr, through '{member}'");
                let fault = Fault::new(object.made, message).help("make one direction of the cycle a std::weak_ptr");
                Fault { topic: Topic::Cycle(member), ..fault }
            }
            None => {
                let verb = if matches!(self.0[leak.first].origin().form, Form::New | Form::NewArray) {
                    "deleted"
                } else {
                    "freed"
                };
                let more = if leak.count > 1 {
                    format!(", nor {} {} more", if leak.count == 2 { "is" } else { "are" }, leak.count - 1)
                } else {
                    String::new()
                };
                Fault::new(object.made, format!("a leak: {name} made here is never {verb}{more}"))
            }
        };
        let mut others: Vec<(&Site, &Type, usize)> = Vec::new();
        let origins = leak.kept[1..].iter().map(|&index| self.0[index].origin());
        for (site, ty) in origins.filter_map(|origin| origin.site.zip(origin.ty)) {
            match others.iter().position(|(known, ..)| core::ptr::eq(*known, site)) {
                Some(position) => others[position].2 += 1,
                None if others.len() < MOST_REPORTS => others.push((site, ty, 1)),
                None => {}
            }
        }
        for (site, ty, count) in others {
            fault = fault.note(Some(site), format!("it keeps {} of {} made here", counted(count, "block"), ty.name()));
        }
        fault.at(object.address)
    }

    /// The member through which the first block, whose owner is a `shared_ptr`, comes to own itself.
    fn shared_member_in_cycle(&self, leak: &Leak) -> Option<&'static str> {
        let sharing_member = |index: usize, word: usize| {
            let holders = subobjects::holding(&self.0[index].object(), word);
            holders.iter().rev().find(|it| it.member_name().is_some() && can_share(it.ty, 0))?.member_name()
        };
        // A pointer back to an owner closes no cycle of ownership.
        let is_plain = |index: usize, word: usize| {
            let holder = subobjects::holding(&self.0[index].object(), word).pop();
            holder.is_some_and(|it| matches!(it.ty.kind, Kind::Pointer | Kind::Reference | Kind::WeakPointer))
        };
        let is_made_shared = self.0[leak.first].origin().form == Form::Elements;
        let is_owner = |from: usize, word| {
            is_made_shared || self.0[from].origin().ty.is_none() || sharing_member(from, word).is_some()
        };
        let owned = self.explore(leak.first, &mut vec![false; self.0.len()], |from, word| !is_plain(from, word));
        let mut edges = owned.iter().flat_map(|&from| self.edges(from).map(move |(word, to)| (from, word, to)));
        edges.find(|&(from, word, to)| to == leak.first && !is_plain(from, word) && is_owner(from, word))?;
        self.edges(leak.first).find_map(|(word, _)| sharing_member(leak.first, word))
    }
}

/// Whether it is a `shared_ptr`, or a container or a function that may hold one.
fn can_share(ty: &Type, depth: usize) -> bool {
    match ty.kind {
        Kind::SharedPointer | Kind::Callable => true,
        Kind::Pointer | Kind::Reference | Kind::WeakPointer | Kind::Iterator => false,
        _ if ty.is_users() || depth > 4 => false,
        _ => {
            ty.element.into_iter().chain(ty.parts().iter().map(|part| part.ty)).any(|inner| can_share(inner, depth + 1))
        }
    }
}
