//! What is left when the program has ended. The trace knows the objects whose lives never ended; the check knows which
//! other blocks are lost, and which objects own each other.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::ending::event_of;
use super::objects::Object;
use super::{Event, Trace};
use crate::check;
use crate::fault::{self, Fault, Topic};
use crate::kinds::{DETAIL, SUBJECT};
use crate::record;

impl Trace {
    pub(super) fn leaks(&self) -> Vec<Event> {
        // A program that has gone on after a fault may have overwritten the record of its heap.
        let lost = if fault::has_delivered() { Vec::new() } else { check::leaks::leaks() };
        let objects = self.objects.leaked();
        let is_in = |object: &Object, block: &Fault| {
            record::object_at(object.address).is_some_and(|storage| Some(storage.address) == block.address)
        };
        let of_objects = objects.iter().filter(|object| object.is_shown).map(|object| {
            let why = match lost.iter().find(|block| is_in(object, block)).map(|block| block.topic) {
                Some(Topic::Cycle(member)) => format!(", which is in a cycle of shared_ptr through '{member}'"),
                _ => String::new(),
            };
            let pattern =
                format!("never {}: {SUBJECT}{DETAIL}", if object.is_on_heap { "deleted" } else { "destroyed" });
            Event { site: object.site, ..self.event("leak", &pattern, Some(object), None, &why) }
        });
        let is_untold = |block: &&Fault| self.objects.wanted.is_empty() && !objects.iter().any(|it| is_in(it, block));
        of_objects.chain(lost.iter().filter(is_untold).map(|block| event_of("leak", block))).collect()
    }
}
