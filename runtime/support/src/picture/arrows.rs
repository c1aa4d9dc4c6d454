//! Finds the cell at which each pointer points.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::cell::Cell;
use super::change::{Birth, Home, Serial, View};
use super::paint::{Arrow, Draft};
use super::scene::Scene;
use crate::trace;
use crate::types::{Kind, Type};
use crate::value::{self, Live, Memory, Stretch};

/// No block of the program's has a serial with this bit, and no address has it.
const READ_ONLY: Serial = 1 << 63;
const MOST_ARGUMENT_BYTES: usize = 8 << 20;
const MOST_ARGUMENTS_SHOWN: usize = 5;

unsafe extern "C" {
    /// The arguments and the environment lie above it.
    static __libc_stack_end: usize;
}

/// Makes sure that an arrow's target is in the picture.
pub fn reveal(scene: &mut Scene, arrow: &Arrow, from: &Cell) {
    // A vptr may point just past its table.
    let target = arrow.target - usize::from(from.kind == "vptr");
    let Some((serial, block)) = scene.holding(target) else {
        if let Some(birth) = read_only(target, arrow.pointee) {
            scene.add(READ_ONLY | birth.address as Serial, birth);
        }
        return;
    };
    // Only a node's container knows what it holds.
    if from.kind == "iterator" || from.ty.is_empty() {
        return;
    }
    let size = if target == block.birth.address { block.birth.size } else { 0 };
    let view = match arrow.pointee.filter(|ty| ty.kind != Kind::Opaque && target + ty.size <= block.end()) {
        Some(pointee) => View::storage(target, size, pointee),
        None => View::Bytes,
    };
    if block.birth.view.as_ref().is_none_or(|known| *known == View::Bytes && *known != view)
        && let Some(block) = scene.touch(serial)
    {
        block.birth.view = Some(view);
    }
}

/// A vtable, a function or a string literal.
fn read_only(address: usize, pointee: Option<&'static Type>) -> Option<Birth> {
    let (address, size, view) = if let Some(table) = trace::table_holding(address) {
        (table.address, table.size(), View::Table(table))
    } else if let Some(title) = trace::function_at(address) {
        (address, 1, View::Code(title))
    } else {
        let character =
            pointee.filter(|pointee| pointee.kind == Kind::Character && Live::is_constant(address, address + 1))?;
        let length = value::length(&Live, address, character, value::MOST_CHARACTERS + 1)?;
        let stretch = Stretch { first: address, slots: length + 1, live: 0..length, node: None };
        (address, stretch.slots * character.size, View::Text(character, stretch))
    };
    Some(Birth { address, size, home: Home::ReadOnly, name: "", view: Some(view) })
}

/// The scene, with the cells that have just been painted in place of the old ones.
pub struct Targets<'a> {
    pub scene: &'a Scene,
    pub drafts: &'a BTreeMap<Serial, Draft>,
}

impl Targets<'_> {
    /// Gives the pointer's cell as it is once aimed, and the block that it points into.
    pub fn aim(&self, arrow: &Arrow, from: &Cell) -> (Cell, Option<Serial>) {
        let (mut aimed, block) = self.aim_with_remark(arrow, from.clone());
        // A view's value is what it sees.
        if from.kind == "view" {
            aimed.value = from.value.clone();
        }
        (aimed, block)
    }

    fn aim_with_remark(&self, arrow: &Arrow, mut from: Cell) -> (Cell, Option<Serial>) {
        let found = match from.kind {
            "vptr" => self.scene.reaching(arrow.target - 1),
            _ => self.scene.reaching(arrow.target),
        };
        let Some((serial, block)) = found else {
            from.is_dangling = Live.read(arrow.target, &mut [0]).is_none();
            from.value = match from.kind {
                "vptr" if !from.is_dangling => "a vtable of the library's".into(),
                _ if let Some(name) = arrow.pointee.and_then(|ty| outsider(arrow.target, ty)) => name.into(),
                _ => format!("{:#x}", arrow.target).into(),
            };
            return (from, None);
        };
        let cells = self.cells(serial);
        let target = match &block.birth.view {
            Some(View::Many(element, Stretch { first, node: Some(_), .. })) if from.kind == "iterator" => {
                best(cells, *first, Some(element))
            }
            Some(View::Table(table)) if from.kind == "vptr" => {
                from.value = format!("slot {}", (arrow.target - table.address) / size_of::<usize>()).into();
                cells.iter().skip(1).find(|slot| slot.address == arrow.target).or(cells.first())
            }
            _ if arrow.target == block.end() => {
                from.value = "past the end".into();
                cells.first()
            }
            _ => best(cells, arrow.target, arrow.pointee),
        };
        match target {
            Some(target) if from.kind == "iterator" && target.kind == "container" && !is_of(target, arrow.pointee) => {
                (from.to, from.value) = (target.id, "end".into());
            }
            Some(target) => (from.to, from.is_dangling) = (target.id, target.state.has_ended()),
            None => (from.value, from.is_dangling) = (value::MORE.into(), block.has_ended),
        }
        (from, Some(serial))
    }

    fn cells(&self, serial: Serial) -> &[Cell] {
        match self.drafts.get(&serial) {
            Some(draft) => &draft.cells,
            None => self.scene.blocks.get(&serial).map_or(&[], |block| &block.cells),
        }
    }
}

/// Words for what the picture has no block for: `std::cout`, a library's function, the program's arguments.
fn outsider(address: usize, ty: &'static Type) -> Option<String> {
    // SAFETY: only the loader writes it.
    let is_argument = address.wrapping_sub(unsafe { __libc_stack_end }) < MOST_ARGUMENT_BYTES;
    let text = |address, character| value::terminated(&Live, address, character, usize::MAX);
    match (ty.kind, ty.element) {
        (Kind::Character, _) if is_argument => text(address, ty),
        (Kind::Pointer, Some(character)) if is_argument && character.kind == Kind::Character => {
            let pointers = (address..).step_by(ty.size).map_while(|address| Live.word(address));
            let mut texts = pointers.map_while(|pointer| text(pointer, character)).fuse();
            let mut shown: Vec<_> = texts.by_ref().take(MOST_ARGUMENTS_SHOWN).collect();
            shown.extend(texts.next().map(|_| value::MORE.into()));
            Some(format!("{{{}}}", shown.join(", ")))
        }
        _ if ty.kind == Kind::Function || (ty.is_dynamic() && !ty.is_users()) => trace::symbol_at(address),
        _ => None,
    }
}

fn is_of(cell: &Cell, ty: Option<&Type>) -> bool {
    ty.is_some_and(|ty| cell.ty == ty.name())
}

/// The object of that type at that address; else the largest that starts there, or the smallest around it.
pub fn best<'a>(cells: &'a [Cell], address: usize, ty: Option<&Type>) -> Option<&'a Cell> {
    let starting = || cells.iter().filter(|cell| cell.address == address);
    let around = || cells.iter().rfind(|cell| cell.holds(address));
    starting().find(|cell| is_of(cell, ty)).or_else(|| starting().next()).or_else(around).or(cells.first())
}
