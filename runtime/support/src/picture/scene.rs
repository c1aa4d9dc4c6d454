//! A copy of the watched memory as it was at some step. Painting reads only this, so no wild pointer can harm it.

use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use alloc::vec::Vec;

use super::cell::{Cell, Id, State};
use super::change::{Birth, Change, Frame, Home, Mark, Serial, View};
use super::image::Image;
use crate::types::Type;

/// Blocks that have ended are kept for a while, in case something turns out to point at one.
const MOST_GHOSTS: usize = 1000;

#[derive(Default)]
pub struct Scene {
    pub blocks: BTreeMap<Serial, Block>,
    by_address: BTreeMap<usize, Serial>,
    ghosts: VecDeque<Serial>,
    pub frames: Vec<Frame>,
    pub unwatched: usize,
    /// The type of a `std::function`'s target, by the function that calls it.
    pub callables: BTreeMap<usize, &'static Type>,
    /// The blocks that must be painted again.
    pub stale: BTreeSet<Serial>,
    /// The blocks that have lost a reader, or gained one.
    pub relinked: BTreeSet<Serial>,
    /// The cells of forgotten blocks, which the page still has.
    pub dropped: Vec<Id>,
}

pub struct Block {
    pub birth: Birth,
    pub image: Image,
    pub has_ended: bool,
    /// By address and type.
    pub marks: BTreeMap<(usize, usize), (&'static Type, Mark)>,
    /// The container whose elements it holds: its block, and its cell.
    pub owner: Option<(Serial, Id)>,
    /// As last painted, with the outermost first.
    pub cells: Vec<Cell>,
    pub is_shown: bool,
    /// The blocks that its cells were read from or point into.
    links: Vec<Serial>,
    pub readers: BTreeSet<Serial>,
}

impl Block {
    pub fn end(&self) -> usize {
        self.birth.address + self.birth.size
    }

    /// What has ended or is read-only is of interest only while something points at it.
    pub fn deserves_showing(&self) -> bool {
        let is_background = self.has_ended || self.birth.home == Home::ReadOnly;
        !self.cells.is_empty() && (!is_background || !self.readers.is_empty())
    }
}

impl Scene {
    pub fn apply(&mut self, change: Change) {
        match change {
            Change::Born(serial, birth) => self.add(serial, birth),
            Change::Recalled(_, birth) if self.holding(birth.address).is_some() => {}
            Change::Recalled(serial, birth) => {
                self.add(serial, birth);
                // Any of them may point at it.
                self.stale.extend(self.blocks.keys());
            }
            Change::Renamed(serial, home, name) => {
                self.touch(serial).into_iter().for_each(|block| (block.birth.home, block.birth.name) = (home, name));
            }
            Change::Written(serial, patch) => {
                self.touch(serial).into_iter().for_each(|block| block.image.apply(&patch))
            }
            Change::Ended(serial) => self.end(serial),
            Change::Forgotten(serial) => self.forget(serial),
            Change::Marked(address, ty, mark) => self.mark(address, ty, mark),
            Change::Assigned(address, ty) => self.revive(address, ty, |_| true),
            Change::Made(address, ty) => self.revive(address, ty, |state| state == State::Raw),
            Change::Seen(address, view) => {
                if let Some(block) = self.touch_at(address) {
                    block.birth.view = Some(view);
                }
            }
            Change::Callable(invoker, ty) => _ = self.callables.insert(invoker, ty),
            Change::Frames(frames) => self.frames = frames,
            Change::Unwatched(count) => self.unwatched = count,
        }
    }

    pub fn holding(&self, address: usize) -> Option<(Serial, &Block)> {
        self.reaching(address).filter(|(_, block)| address < block.end())
    }

    /// The block that holds an address, or ends just before it.
    pub fn reaching(&self, address: usize) -> Option<(Serial, &Block)> {
        let (_, &serial) = self.by_address.range(..=address).next_back()?;
        Some((serial, self.blocks.get(&serial).filter(|block| address <= block.end())?))
    }

    /// For a block that is about to change. What was painted from it is stale too.
    pub fn touch(&mut self, serial: Serial) -> Option<&mut Block> {
        let block = self.blocks.get_mut(&serial)?;
        self.stale.insert(serial);
        self.stale.extend(&block.readers);
        Some(block)
    }

    fn touch_at(&mut self, address: usize) -> Option<&mut Block> {
        self.touch(self.holding(address)?.0)
    }

    pub fn add(&mut self, serial: Serial, birth: Birth) {
        let overlapped = self.by_address.range(birth.address..birth.address + birth.size.max(1));
        let replaced: Vec<_> =
            overlapped.map(|(_, &old)| old).chain(self.holding(birth.address).map(|it| it.0)).collect();
        replaced.into_iter().for_each(|old| self.forget(old));
        self.by_address.insert(birth.address, serial);
        self.stale.insert(serial);
        let block = Block {
            birth,
            image: Image::default(),
            has_ended: false,
            marks: BTreeMap::new(),
            owner: None,
            cells: Vec::new(),
            is_shown: false,
            links: Vec::new(),
            readers: BTreeSet::new(),
        };
        self.blocks.insert(serial, block);
    }

    fn end(&mut self, serial: Serial) {
        let Some(block) = self.touch(serial) else { return };
        block.has_ended = true;
        self.ghosts.push_back(serial);
        if self.ghosts.len() > MOST_GHOSTS
            && let Some(oldest) = self.ghosts.pop_front()
            && self.blocks.get(&oldest).is_some_and(|ghost| ghost.readers.is_empty())
        {
            self.forget(oldest);
        }
    }

    fn forget(&mut self, serial: Serial) {
        self.touch(serial);
        self.link(serial, Vec::new());
        self.stale.remove(&serial);
        let Some(block) = self.blocks.remove(&serial) else { return };
        self.by_address.remove(&block.birth.address);
        self.dropped.extend(block.cells.iter().filter(|_| block.is_shown).map(|cell| cell.id));
    }

    /// Ends a state that would last until the object's bytes change, since they may be the same again.
    fn revive(&mut self, address: usize, ty: &'static Type, ends: impl Fn(State) -> bool) {
        let mark = self.holding(address).and_then(|(_, block)| block.marks.get(&(address, ty.identity())));
        if mark.is_some_and(|(_, mark)| mark.holds_while.is_some() && ends(mark.state)) {
            self.mark(address, ty, State::Alive.into());
        }
    }

    fn mark(&mut self, address: usize, ty: &'static Type, mut mark: Mark) {
        let Some(block) = self.touch_at(address) else { return };
        if mark.is_fresh {
            let within = block.marks.range((address, 0)..(address + ty.size, 0));
            let ended: Vec<_> = within.filter(|(_, (old, _))| !old.contains(ty)).map(|(&key, _)| key).collect();
            ended.iter().for_each(|key| _ = block.marks.remove(key));
        } else if let Some((_, known)) = block.marks.get(&(address, ty.identity())) {
            mark.name = mark.name.or(known.name.clone());
        }
        if mark.name.is_some() && matches!(block.birth.view, None | Some(View::Bytes)) {
            let size = if address == block.birth.address { block.birth.size } else { ty.size };
            block.birth.view = Some(View::storage(address, size, ty));
        }
        block.marks.insert((address, ty.identity()), (ty, mark));
    }

    /// Records which blocks a block has been painted from. It owns no others.
    pub fn link(&mut self, reader: Serial, mut links: Vec<Serial>) {
        links.sort_unstable();
        links.dedup();
        links.retain(|&link| link != reader);
        let Some(block) = self.blocks.get_mut(&reader).filter(|block| block.links != links) else { return };
        let old = core::mem::replace(&mut block.links, links.clone());
        for serial in old.into_iter().filter(|serial| links.binary_search(serial).is_err()) {
            let Some(block) = self.blocks.get_mut(&serial) else { continue };
            block.readers.remove(&reader);
            self.relinked.insert(serial);
            if block.owner.take_if(|(owner, _)| *owner == reader).is_some() {
                self.touch(serial);
            }
        }
        for serial in links {
            if self.blocks.get_mut(&serial).is_some_and(|block| block.readers.insert(reader)) {
                self.relinked.insert(serial);
            }
        }
    }

    /// The blocks that a block's containers held when it was last painted.
    pub fn owned_by(&self, owner: Serial) -> impl Iterator<Item = Serial> {
        let is_owned =
            move |serial: &Serial| self.blocks.get(serial).and_then(|it| it.owner).is_some_and(|it| it.0 == owner);
        self.blocks.get(&owner).into_iter().flat_map(|block| &block.links).copied().filter(is_owned)
    }
}
