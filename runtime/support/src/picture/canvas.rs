//! The picture as the page has it. Each step paints again only what is stale, and writes only what differs.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::vec::Vec;

use super::arrows::{self, Targets};
use super::cell::{Cell, Id, State};
use super::change::{Home, Serial};
use super::ids::{Ids, Key, REGIONS};
use super::paint::{self, Draft};
use super::scene::Scene;
use super::watch::MOST_FRAMES_COUNTED;
use crate::json::{Json, Value};
use crate::types::Type;

/// Containers that have been overwritten can claim each other's blocks without end.
const MOST_ROUNDS: usize = 1000;
/// For the keys of cells that belong to no block.
const NO_BLOCK: Serial = 0;

#[derive(Default)]
pub struct Canvas {
    pub scene: Scene,
    ids: Ids,
    /// The regions and the frames.
    outline: Vec<Cell>,
}

pub struct Snapshot {
    cells: Vec<Cell>,
    about: Vec<Id>,
}

impl Canvas {
    /// Adds `about`, `drop` and `set` to an open step. Gives the number of cells that it has painted.
    pub fn publish(&mut self, about: &[(usize, Option<&Type>)], json: &mut Json) -> usize {
        let mut drafts = self.paint_stale();
        let painted = drafts.values().map(|draft| draft.cells.len()).sum();
        self.aim_arrows(&mut drafts);
        let (mut set, mut dropped) = (Json::default(), core::mem::take(&mut self.scene.dropped));
        let affected: BTreeSet<_> =
            core::mem::take(&mut self.scene.relinked).into_iter().chain(drafts.keys().copied()).collect();
        for serial in affected {
            let Some(block) = self.scene.blocks.get_mut(&serial) else { continue };
            let old = drafts.remove(&serial).map(|draft| core::mem::replace(&mut block.cells, draft.cells));
            let was_shown = block.is_shown;
            block.is_shown = block.deserves_showing();
            let before = if was_shown { old.as_ref().unwrap_or(&block.cells) } else { &[][..] };
            write_changes(before, if block.is_shown { &block.cells } else { &[] }, &mut set, &mut dropped);
        }
        let outline = self.outline();
        write_changes(&self.outline, &outline, &mut set, &mut dropped);
        self.outline = outline;

        write_keys(&self.concerned(about), &dropped, &set, json);
        painted
    }

    fn concerned(&self, about: &[(usize, Option<&Type>)]) -> Vec<Id> {
        about.iter().flat_map(|&(address, ty)| self.cells_for(address, ty)).collect()
    }

    /// The cell of an object, and if that has ended, those of the pointers that dangle at it.
    fn cells_for(&self, address: usize, ty: Option<&Type>) -> impl Iterator<Item = Id> {
        let block = self.scene.holding(address).map(|(_, block)| block).filter(|block| block.is_shown);
        let object = block.and_then(|block| arrows::best(&block.cells, address, ty));
        let is_in_block = move |id| block.is_some_and(|block| block.cells.iter().any(|cell| cell.id == id));
        let readers = block.filter(|block| block.has_ended).into_iter().flat_map(|block| &block.readers);
        let pointers = readers
            .filter_map(|reader| self.scene.blocks.get(reader))
            .filter(|it| it.is_shown)
            .flat_map(|it| &it.cells);
        object
            .into_iter()
            .chain(pointers.filter(move |cell| cell.is_dangling && is_in_block(cell.to)))
            .map(|cell| cell.id)
    }

    /// All that the page has.
    fn cells(&self) -> Vec<Cell> {
        let shown = self.scene.blocks.values().filter(|block| block.is_shown).flat_map(|block| &block.cells);
        self.outline.iter().chain(shown).cloned().collect()
    }

    pub fn snapshot(&self, about: &[(usize, Option<&Type>)]) -> Snapshot {
        Snapshot { cells: self.cells(), about: self.concerned(about) }
    }

    /// For a last step that shows an earlier picture.
    pub fn go_back_to(&self, Snapshot { cells, about }: &Snapshot, json: &mut Json) {
        let (mut set, mut dropped) = (Json::default(), Vec::new());
        write_changes(&self.cells(), cells, &mut set, &mut dropped);
        write_keys(about, &dropped, &set, json);
    }

    /// Painting a block tells what others hold. Containers know best, so pointers have their say after them.
    fn paint_stale(&mut self) -> BTreeMap<Serial, Draft> {
        let (mut drafts, mut unrevealed) = (BTreeMap::new(), BTreeSet::new());
        for _ in 0..MOST_ROUNDS {
            if self.scene.stale.is_empty() {
                for draft in core::mem::take(&mut unrevealed).iter().filter_map(|serial| drafts.get(serial)) {
                    let Draft { arrows, cells, .. } = draft;
                    arrows.iter().for_each(|arrow| arrows::reveal(&mut self.scene, arrow, &cells[arrow.from]));
                }
            }
            if self.scene.stale.is_empty() {
                break;
            }
            for serial in core::mem::take(&mut self.scene.stale) {
                let draft = paint::paint(&self.scene, serial, &mut self.ids);
                self.settle_claims(serial, &draft);
                drafts.insert(serial, draft);
                unrevealed.insert(serial);
            }
        }
        drafts
    }

    fn settle_claims(&mut self, owner: Serial, draft: &Draft) {
        let claimed: BTreeSet<_> = draft.claims.iter().map(|&(serial, ..)| serial).collect();
        let released: Vec<_> = self.scene.owned_by(owner).filter(|serial| !claimed.contains(serial)).collect();
        for serial in released {
            self.scene.touch(serial).into_iter().for_each(|block| block.owner = None);
        }
        for (serial, container, view) in &draft.claims {
            let wanted = (Some((owner, *container)), Some(view));
            if self.scene.blocks.get(serial).is_some_and(|block| (block.owner, block.birth.view.as_ref()) != wanted)
                && let Some(block) = self.scene.touch(*serial)
            {
                (block.owner, block.birth.view) = (wanted.0, Some(view.clone()));
            }
        }
    }

    fn aim_arrows(&mut self, drafts: &mut BTreeMap<Serial, Draft>) {
        for serial in Vec::from_iter(drafts.keys().copied()) {
            let (targets, draft) = (Targets { scene: &self.scene, drafts }, &drafts[&serial]);
            let aimed: Vec<_> =
                draft.arrows.iter().map(|arrow| (arrow.from, targets.aim(arrow, &draft.cells[arrow.from]))).collect();
            let Some(draft) = drafts.get_mut(&serial) else { continue };
            let mut links = core::mem::take(&mut draft.read);
            links.extend(draft.claims.iter().map(|&(claimed, ..)| claimed));
            for (index, (cell, target)) in aimed {
                draft.cells[index] = cell;
                links.extend(target);
            }
            self.scene.link(serial, links);
        }
    }

    fn outline(&mut self) -> Vec<Cell> {
        let mut regions = REGIONS.map(|id| Cell { id, kind: "region", ..Cell::default() });
        for (region, name) in regions.iter_mut().zip(["stack", "heap", "static storage", "read-only"]) {
            region.name = name.into();
        }
        let [stack, heap, statics, read_only] = &mut regions;
        let mut frames = self.frames();
        let id = self.ids.of(NO_BLOCK, Key::Hidden(stack.id, "returned"));
        let mut returned = Cell {
            id,
            kind: "frame",
            name: "functions that have returned".into(),
            state: State::Freed,
            ..Cell::default()
        };
        for block in self.scene.blocks.values().filter(|block| block.is_shown) {
            let holder = match block.birth.home {
                Home::Frame(serial) => {
                    frames.iter_mut().rfind(|it| it.0 == serial).map_or(&mut returned, |it| &mut it.1)
                }
                Home::Heap => &mut *heap,
                Home::Static => &mut *statics,
                Home::ReadOnly => &mut *read_only,
            };
            holder.parts.push(block.cells[0].id);
        }
        let mut cells: Vec<_> = frames.into_iter().map(|(_, frame)| frame).collect();
        cells.extend((!returned.parts.is_empty()).then_some(returned));
        stack.parts = cells.iter().map(|frame| frame.id).collect();
        if self.scene.unwatched > 0 {
            let id = self.ids.of(NO_BLOCK, Key::Hidden(heap.id, "more"));
            cells.push(Cell {
                id,
                kind: "more",
                value: format!("{} more blocks", self.scene.unwatched).into(),
                ..Cell::default()
            });
            heap.parts.push(id);
        }
        regions.into_iter().chain(cells).collect()
    }

    fn frames(&mut self) -> Vec<(Serial, Cell)> {
        let mut cells = Vec::new();
        for frame in &self.scene.frames {
            if frame.omitted > 0 {
                let least = if frame.omitted == MOST_FRAMES_COUNTED { "at least " } else { "" };
                let (id, value) = (
                    self.ids.of(NO_BLOCK, Key::Object(frame.thread, 0, 0)),
                    format!("{least}{} more calls", frame.omitted),
                );
                cells.push((NO_BLOCK, Cell { id, kind: "more", value: value.into(), ..Cell::default() }));
            }
            let name = match frame.thread {
                1 => frame.title.into(),
                thread => format!("{}, in thread {thread}", frame.title).into(),
            };
            let (file, line) = frame.site.map_or(("", 0), |site| (site.file(), site.line as usize));
            let id = self.ids.of(frame.serial, Key::Outermost);
            cells.push((frame.serial, Cell { id, kind: "frame", name, file, line, ..Cell::default() }));
        }
        cells
    }
}

/// Cells mostly keep their places, so a search is seldom needed.
fn write_changes(before: &[Cell], after: &[Cell], set: &mut Json, dropped: &mut Vec<Id>) {
    let kept = before.iter().zip(after).take_while(|(old, new)| old.id == new.id).count();
    before.iter().zip(after).take(kept).for_each(|(old, new)| new.write_change(Some(old), set));
    let mut left: BTreeMap<_, _> = before[kept..].iter().map(|cell| (cell.id, cell)).collect();
    after[kept..].iter().for_each(|cell| cell.write_change(left.remove(&cell.id), set));
    dropped.extend(left.into_keys());
}

fn write_keys(about: &[Id], dropped: &[Id], set: &Json, json: &mut Json) {
    for (key, ids) in [("about", about), ("drop", dropped)].into_iter().filter(|(_, ids)| !ids.is_empty()) {
        json.pair(key, Value::List(ids));
    }
    if !set.text.is_empty() {
        json.key("set");
        json.text.extend(["[", &set.text, "]"]);
    }
}
