//! The program's vtables and functions, by their addresses.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::format;

use super::{Event, hook};
use crate::kinds::DETAIL;
use crate::lock::Lock;
use crate::types::{Text, Type};
use crate::value::{Live, Memory};

const SLOT: usize = size_of::<usize>();

#[derive(PartialEq)]
pub struct Table {
    pub address: usize,
    pub symbol: &'static str,
    pub title: &'static str,
    /// What each slot holds, one to a line.
    slots: &'static str,
    count: usize,
}

static TABLES: Lock<BTreeMap<usize, &'static Table>> = Lock::new(BTreeMap::new());
static FUNCTIONS: Lock<BTreeMap<usize, &'static str>> = Lock::new(BTreeMap::new());

impl Table {
    pub fn size(&self) -> usize {
        self.count * SLOT
    }

    pub fn slots(&self) -> impl Iterator<Item = &'static str> {
        self.slots.lines()
    }
}

pub fn table_holding(address: usize) -> Option<&'static Table> {
    TABLES
        .with(|tables| tables.range(..=address).next_back().map(|(_, &table)| table))
        .filter(|table| address < table.address + table.size())
}

pub fn function_at(address: usize) -> Option<&'static str> {
    FUNCTIONS.with(|functions| functions.get(&address).copied())
}

/// The table and the slot. No vptr points at the first slot, but one may point just past the last.
fn pointed_at(vptr: usize) -> Option<(&'static Table, usize)> {
    table_holding(vptr.wrapping_sub(1)).map(|table| (table, (vptr - table.address) / SLOT))
}

#[unsafe(no_mangle)]
extern "C" fn __glassc_trace_table(address: usize, symbol: Text, title: Text, slots: Text) {
    let table = Table {
        address,
        symbol: symbol.get(),
        title: title.get(),
        slots: slots.get(),
        count: slots.get().lines().count(),
    };
    TABLES.with(|tables| tables.insert(address, Box::leak(Box::new(table))));
}

#[unsafe(no_mangle)]
extern "C" fn __glassc_trace_function(address: usize, title: Text) {
    FUNCTIONS.with(|functions| functions.insert(address, title.get()));
}

#[unsafe(no_mangle)]
extern "C" fn __glassc_trace_vptr(address: usize, ty: &'static Type, vptr: usize) {
    hook(|trace| {
        let Some((object, (table, slot))) = trace.objects.known(address, ty).zip(pointed_at(vptr)) else { return };
        if (object.is_shown || trace.is_within_shown()) && trace.is_heard() {
            let pattern = format!("vptr of {} -> slot {slot} of the {DETAIL}", object.name());
            let event = trace.event("vptr", &pattern, Some(&object), None, table.title);
            trace.say(Event { table: Some((table, slot)), ..event });
        }
    });
}

#[unsafe(no_mangle)]
extern "C" fn __glassc_trace_virtual(pattern: Text, address: usize, ty: &'static Type, slot: usize) {
    hook(|trace| {
        let Some(vptr) = Live.word(address) else { return };
        let target = pointed_at(vptr).and_then(|(table, first)| {
            Some(format!("{}, in slot {} of the {}", table.slots().nth(first + slot)?, first + slot, table.title))
        });
        let object = trace.objects.known(address, ty);
        trace.narrate(
            "virtual-call",
            pattern.get(),
            object,
            None,
            target.as_deref().unwrap_or("a function of the library's"),
        );
    });
}
