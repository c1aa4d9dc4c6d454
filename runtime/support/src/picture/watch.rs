//! Compares the program's memory with what it was at the last step. It goes by the record of objects, so it also sees
//! what the C library, or code that g++ built, has written.

use alloc::collections::{BTreeMap, VecDeque};
use alloc::vec::Vec;
use core::ops::Range;

use super::change::{Birth, Change, Frame, Home, Serial, View};
use super::image::Image;
use crate::kinds::TEMPORARY;
use crate::record::heap::Block;
use crate::record::origins::Form;
use crate::record::{self, Object, Storage, frames, journal, statics};
use crate::types::Kind;
use crate::value::{self, Live, Memory};

/// Of a larger heap, the oldest blocks and the newest are watched.
const OLDEST_BLOCKS: usize = 700;
const NEWEST_BLOCKS: usize = 300;
const MOST_STATICS: usize = 300;
/// Of a deeper stack, the calls at its two ends are.
const INNERMOST_FRAMES: usize = 40;
const OUTERMOST_FRAMES: usize = 8;
pub const MOST_FRAMES_COUNTED: usize = 1000;
/// Two calls that lie further apart are on different stacks.
const LARGEST_LIBRARY_FRAMES: usize = 32 << 10;
const LENT: &str = "in the library";

#[derive(Default)]
pub struct Watch {
    serials: Serial,
    oldest: Vec<Watched>,
    newest: VecDeque<Watched>,
    statics: BTreeMap<usize, Watched>,
    /// For each thread, by its number.
    stacks: BTreeMap<usize, Stack>,
    unwatched: usize,
    pub changes: Vec<Change>,
    /// From the trace. They may concern blocks that the next look will find, and so follow its changes.
    pub notes: Vec<Change>,
    /// What the looking has cost, in about ten nanoseconds.
    pub work: usize,
}

struct Watched {
    serial: Serial,
    birth: Birth,
    image: Image,
}

#[derive(Default)]
struct Stack {
    /// The outermost first, each with its place in the record.
    frames: Vec<(usize, Frame)>,
    /// By address.
    variables: BTreeMap<usize, Watched>,
}

impl Watch {
    pub fn look(&mut self, thread: usize) {
        self.look_at_heap();
        self.look_at_stack(thread);
        self.look_at_statics();
        let variables = self.stacks.iter_mut().flat_map(|(&owner, stack)| {
            // What lies on another thread's own stack may be unmapped by now.
            stack.variables.values_mut().filter(move |variable| owner == thread || variable.is_recorded())
        });
        for watched in variables.chain(&mut self.oldest).chain(&mut self.newest).chain(self.statics.values_mut()) {
            self.work += watched.refresh(&mut self.changes);
        }
        self.changes.append(&mut self.notes);
    }

    /// A fault must show what it reached for, even if that is not watched or has long gone.
    pub fn recall(&mut self, address: usize) {
        let Some(object) = record::object_near(address).filter(|object| object.is_gone) else { return };
        let home = if matches!(object.storage, Storage::Heap(_)) { Home::Heap } else { Home::Frame(0) };
        self.serials += 1;
        self.changes.push(Change::Recalled(self.serials, birth(&object, home)));
        Watched { serial: self.serials, birth: birth(&object, home), image: Image::default() }.end(&mut self.changes);
    }

    /// Its outermost function has returned.
    pub fn end_thread(&mut self, thread: usize) {
        let variables = self.stacks.remove(&thread).into_iter().flat_map(|stack| stack.variables.into_values());
        variables.for_each(|variable| variable.end(&mut self.changes));
    }

    fn begin(&mut self, birth: Birth) -> Watched {
        self.serials += 1;
        self.changes.push(Change::Born(self.serials, birth.clone()));
        Watched { serial: self.serials, birth, image: Image::default() }
    }

    fn look_at_heap(&mut self) {
        let news = journal::take();
        if news.has_freed {
            let mut reused = news.allocated.clone();
            reused.sort_unstable();
            let has_ended = |block: &mut Watched| {
                Block::near(block.birth.address).is_none_or(Block::is_freed)
                    || reused.binary_search(&block.birth.address).is_ok()
            };
            let mut newest = Vec::from(core::mem::take(&mut self.newest));
            let ended = self.oldest.extract_if(.., has_ended).chain(newest.extract_if(.., has_ended));
            ended.for_each(|block| block.end(&mut self.changes));
            self.newest = newest.into();
        }
        for object in news.allocated.into_iter().filter_map(Block::near).map(Block::object) {
            let block = self.begin(birth(&object, Home::Heap));
            self.work += 20;
            if object.is_gone {
                block.end(&mut self.changes);
            } else if self.oldest.len() < OLDEST_BLOCKS {
                self.oldest.push(block);
            } else {
                self.newest.push_back(block);
                let excess = (self.newest.len() > NEWEST_BLOCKS).then(|| self.newest.pop_front()).flatten();
                self.changes.extend(excess.map(|block| Change::Forgotten(block.serial)));
            }
        }
        let unwatched = news.live_count.saturating_sub(self.oldest.len() + self.newest.len());
        if core::mem::replace(&mut self.unwatched, unwatched) != unwatched {
            self.changes.push(Change::Unwatched(unwatched));
        }
    }

    fn look_at_statics(&mut self) {
        if statics::count().min(MOST_STATICS) > self.statics.len() {
            for object in statics::all() {
                if self.statics.len() < MOST_STATICS && !self.statics.contains_key(&object.address) {
                    let watched = self.begin(birth(&object, Home::Static));
                    self.statics.insert(object.address, watched);
                }
            }
        }
    }

    fn look_at_stack(&mut self, thread: usize) {
        let mut old = self.stacks.remove(&thread).unwrap_or_default();
        let (mut new, mut present) = (Stack::default(), BTreeMap::new());
        for (call, omitted) in self.calls() {
            let (place, title) = (core::ptr::from_ref(call).addr(), call.function.name());
            let known = old.frames.iter().rfind(|(known, frame)| *known == place && frame.title == title);
            let serial = known.map(|(_, frame)| frame.serial).unwrap_or_else(|| {
                self.serials += 1;
                self.serials
            });
            let library_frames = place..new.frames.last().map_or(place, |&(caller, _)| caller);
            new.frames.push((place, Frame { serial, title, site: call.site, thread, omitted }));
            // A parameter or a result that lies in the caller's frame is shown where it has its latest name.
            for (order, variable) in call.variables_with_storage().enumerate() {
                let birth = variable_birth(variable, Home::Frame(serial));
                let lent = lent_by_library(&birth, &library_frames);
                for (rank, birth) in [birth].into_iter().chain(lent).enumerate() {
                    present.insert(birth.address, ((new.frames.len(), rank, order), birth));
                }
            }
        }
        self.work += 60 + 10 * present.len();
        let is_present =
            |old: &Watched| present.get(&old.birth.address).is_some_and(|(_, it)| it.size == old.birth.size);
        for (_, variable) in old.variables.extract_if(.., |_, variable| !is_present(variable)) {
            let is_in_scope = record::object_at(variable.birth.address).is_some_and(|object| !object.is_gone);
            if is_in_scope || variable.birth.name == LENT {
                self.changes.push(Change::Forgotten(variable.serial))
            } else {
                variable.end(&mut self.changes)
            }
        }
        let mut present: Vec<_> = present.into_values().collect();
        present.sort_unstable_by_key(|&(order, ..)| order);
        for (_, birth) in present {
            match old.variables.get_mut(&birth.address) {
                None => _ = old.variables.insert(birth.address, self.begin(birth)),
                Some(known) if known.birth.home != birth.home => {
                    self.changes.push(Change::Renamed(known.serial, birth.home, birth.name));
                    known.birth = birth;
                }
                Some(_) => {}
            }
        }
        self.stacks.insert(thread, Stack { variables: old.variables, ..new });
        let frames = self.stacks.values().flat_map(|stack| &stack.frames).map(|&(_, frame)| frame);
        self.changes.push(Change::Frames(frames.collect()));
    }

    /// The outermost first, each with the number that are left out just outside it.
    fn calls(&mut self) -> Vec<(&'static frames::Frame, usize)> {
        let mut calls: Vec<_> =
            frames::frames().take(INNERMOST_FRAMES + MOST_FRAMES_COUNTED).map(|call| (call, 0)).collect();
        self.work += calls.len();
        let outermost = if calls.len() == INNERMOST_FRAMES + MOST_FRAMES_COUNTED { 0 } else { OUTERMOST_FRAMES };
        if calls.len() > INNERMOST_FRAMES + outermost {
            let omitted = calls.drain(INNERMOST_FRAMES..calls.len() - outermost).len();
            calls[INNERMOST_FRAMES - 1].1 = omitted;
        }
        calls.reverse();
        calls
    }
}

/// `this` is shown as a pointer. So is a variable that lies in something else, as a result may.
fn variable_birth((variable, storage): (Object, usize), home: Home) -> Birth {
    let is_whole = |outer: Object| {
        matches!(outer.storage, Storage::Stack(_)) && (outer.address, outer.size) == (variable.address, variable.size)
    };
    match variable.ty.filter(|_| storage != variable.address) {
        // The record keeps an array of variable length in a block of its own.
        Some(ty)
            if let Some(element) = ty.element.filter(|it| ty.kind == Kind::Array && ty.size == 0 && it.size > 0)
                && let Some(block) = record::object_at(variable.address).filter(|block| block.size > 0) =>
        {
            let view = Some(View::array(block.address, block.size / element.size, element));
            Birth { address: block.address, size: block.size, home, name: variable.name, view }
        }
        Some(ty)
            if variable.name == "this" || ty.size == 0 || !record::object_at(variable.address).is_none_or(is_whole) =>
        {
            Birth {
                address: storage,
                size: size_of::<usize>(),
                home,
                name: variable.name,
                view: Some(View::Address(ty)),
            }
        }
        _ => birth(&variable, home),
    }
}

/// What `this` or a reference leads to in the library's calls that lie between two of the user's: a copy of a lambda, say.
fn lent_by_library(variable: &Birth, library_frames: &Range<usize>) -> Option<Birth> {
    let ty = match variable.view {
        Some(View::Address(ty)) => ty,
        Some(View::One(_, ty)) if ty.kind == Kind::Reference => ty.element?,
        _ => return None,
    };
    let address = Live.word(variable.address).filter(|address| library_frames.contains(address))?;
    let is_lent = address + ty.size <= library_frames.end && library_frames.len() < LARGEST_LIBRARY_FRAMES;
    is_lent.then_some(Birth {
        address,
        size: ty.size,
        home: variable.home,
        name: LENT,
        view: Some(View::One(address, ty)),
    })
}

fn birth(object: &Object, home: Home) -> Birth {
    let is_temporary = object.name.is_empty() && matches!(home, Home::Frame(_));
    let view = object.ty.and_then(|ty| match object.storage {
        Storage::Heap(Form::NewArray | Form::Stack) if ty.kind != Kind::Class || ty.is_users() || object.offset > 0 => {
            Some(View::storage(object.address + object.offset, object.size - object.offset, ty))
        }
        // The library's own classes are its business.
        Storage::Heap(form) => {
            (form == Form::New && (ty.kind != Kind::Class || ty.is_users())).then_some(View::One(object.address, ty))
        }
        _ => (!is_temporary || ty.is_users() || ty.has_destructor()).then_some(View::One(object.address, ty)),
    });
    let name = if is_temporary { TEMPORARY } else { object.name };
    Birth { address: object.address, size: object.size, home, name, view }
}

impl Watched {
    fn is_recorded(&self) -> bool {
        value::is_recorded(self.birth.address, self.birth.address + self.birth.size)
    }

    fn refresh(&mut self, changes: &mut Vec<Change>) -> usize {
        let serial = self.serial;
        // SAFETY: the record has the object, or its space, which is all mapped.
        unsafe {
            self.image
                .refresh(self.birth.address, self.birth.size, |patch| changes.push(Change::Written(serial, patch)))
        }
    }

    /// The record keeps the bytes of all that has gone but the largest blocks.
    fn end(mut self, changes: &mut Vec<Change>) {
        if self.is_recorded() && self.birth.size <= Image::MOST_BYTES {
            self.refresh(changes);
        }
        changes.push(Change::Ended(self.serial));
    }
}
