//! What the library does on the program's behalf: containers grow, and smart pointers hand on what they own.

use alloc::format;
use alloc::string::String;
use core::ops::Range;

use super::{Event, Trace, hook};
use crate::kinds::TEMPORARY;
use crate::picture::{Change, State, View};
use crate::types::{Kind, Text, Type};
use crate::value::{Live, Stretch, counted, shapes};

/// A member function under way that can make its container grow.
pub struct Call {
    address: usize,
    ty: &'static Type,
    /// The expression, if the user wrote it.
    name: &'static str,
    function: &'static str,
    /// What becomes of the elements, unless they have events of their own.
    relocation: &'static str,
    size: usize,
    capacity: usize,
    elements: Range<usize>,
    /// How many constructions and destructions were under way when it began.
    lives: usize,
    has_grown: bool,
    is_indented: bool,
}

#[unsafe(no_mangle)]
extern "C" fn __glassc_trace_call(address: usize, ty: &'static Type, name: Text, function: Text, relocation: Text) {
    hook(|trace| {
        let before = shapes::contents(&Live, address, ty, 0).unwrap_or_default();
        let (size, capacity) = (before.size.unwrap_or(0), before.capacity.unwrap_or(0));
        let elements = before.entry
            ..before.entry.saturating_add(size.saturating_mul(ty.element.map_or(0, |element| element.size)));
        let (name, function, relocation, thread) = (name.get(), function.get(), relocation.get(), trace.thread());
        let lives = thread.lives.len();
        thread.calls.push(Call {
            address,
            ty,
            name,
            function,
            relocation,
            size,
            capacity,
            elements,
            lives,
            has_grown: false,
            is_indented: false,
        });
    });
}

/// An allocator has given room for `count` objects. A vector's growth is told now, before what it causes.
#[unsafe(no_mangle)]
extern "C" fn __glassc_trace_allocated(first: usize, element: &'static Type, count: usize) {
    hook(|trace| {
        let thread = trace.thread();
        let lives = thread.lives.len();
        let is_its_buffer =
            |call: &mut Call| call.ty.kind == Kind::Vector && call.ty.element == Some(element) && call.lives == lives;
        let Some(mut call) = thread.calls.pop_if(|call| is_its_buffer(call) && !call.has_grown) else { return };
        trace.note(Change::Seen(first, View::Many(element, Stretch { first, slots: count, live: 0..0, node: None })));
        (call.has_grown, call.is_indented) = (true, trace.tell_growth(&call, count, first));
        trace.thread().depth += usize::from(call.is_indented);
        trace.thread().calls.push(call);
    });
}

#[unsafe(no_mangle)]
extern "C" fn __glassc_trace_called() {
    hook(|trace| {
        let thread = trace.thread();
        let Some(call) = thread.calls.pop() else { return };
        thread.depth = thread.depth.saturating_sub(call.is_indented.into());
        let after = shapes::contents(&Live, call.address, call.ty, 0).filter(|_| call.ty.kind != Kind::Vector);
        if let Some((capacity, entry)) = after.and_then(|after| Some((after.capacity?, after.entry)))
            && capacity > call.capacity
            && !call.name.is_empty()
        {
            trace.tell_growth(&call, capacity, entry);
        }
    });
}

/// After a copy or a move, by construction or by assignment.
#[unsafe(no_mangle)]
extern "C" fn __glassc_trace_transfer(
    target: usize,
    ty: &'static Type,
    source: usize,
    source_type: &'static Type,
    is_move: bool,
) {
    hook(|trace| {
        if is_move && source != target {
            trace.mark_until_changed(source, source_type, State::Moved.into());
        }
        trace.note(Change::Assigned(target, ty));
        if matches!(ty.kind, Kind::UniquePointer | Kind::SharedPointer | Kind::WeakPointer)
            && !trace.is_relocating(source)
        {
            trace.tell_ownership((target, ty), Some((source, source_type)), is_move);
        }
    });
}

/// A function of the library's has returned a `shared_ptr`.
#[unsafe(no_mangle)]
extern "C" fn __glassc_trace_shared(owner: usize, ty: &'static Type) {
    hook(|trace| trace.tell_ownership((owner, ty), None, false));
}

/// A `std::function` has been made from an object of this type.
#[unsafe(no_mangle)]
extern "C" fn __glassc_trace_callable(function: usize, target: &'static Type) {
    hook(|trace| shapes::invoker(&Live, function).into_iter().for_each(|it| trace.note(Change::Callable(it, target))));
}

impl Trace {
    /// Whether a vector that grows is taking this, or the element that it is part of, to its new buffer.
    pub(super) fn is_relocating(&mut self, source: usize) -> bool {
        let thread = self.thread();
        thread
            .calls
            .last()
            .is_some_and(|call| call.has_grown && call.lives == thread.lives.len() && call.elements.contains(&source))
    }

    fn container_name(&self, call: &Call) -> String {
        match call.name {
            "" => self.place(call.address, call.ty).unwrap_or_else(|| format!("a {}", call.ty.name())),
            name => format!("'{name}'"),
        }
    }

    fn tell_growth(&mut self, call: &Call, capacity: usize, buffer: usize) -> bool {
        let is_shown = call.ty.element.is_some_and(|element| self.objects.is_selected(element));
        if is_shown && self.is_heard() {
            let (name, old, function) = (self.container_name(call), call.capacity, call.function);
            let verb = if capacity < old { "shrinks" } else { "grows" };
            let mut text = match call.ty.kind {
                Kind::HashTable => format!("{name} {verb} from {old} to {capacity} buckets, in {function}"),
                Kind::String => {
                    format!("{name} {verb} from a capacity of {old} to {capacity} characters, in {function}")
                }
                _ => {
                    format!("{name} {verb} from a capacity of {old} to {}, in {function}", counted(capacity, "element"))
                }
            };
            if call.size > 0 && !call.relocation.is_empty() {
                text += &format!(
                    ": {} {} {}",
                    counted(call.size, "element"),
                    if call.size == 1 { "is" } else { "are" },
                    call.relocation
                );
            }
            self.say(Event {
                about: [(call.address, Some(call.ty)), (buffer, None)].into(),
                ..Event::new("grow", text)
            });
        }
        is_shown
    }

    fn tell_ownership(
        &mut self,
        target: (usize, &'static Type),
        source: Option<(usize, &'static Type)>,
        is_move: bool,
    ) {
        let owner = shapes::owner(&Live, target.0, target.1).filter(|owner| owner.target != 0);
        let Some((owner, pointee)) = owner.zip(target.1.element) else { return };
        let object =
            self.objects.find(owner.target, pointee).and_then(|it| self.objects.find(it.whole.address, it.whole.ty));
        if !object.as_ref().map_or(self.objects.wanted.is_empty(), |object| object.is_shown) || !self.is_heard() {
            return;
        }
        let number = self.thread_number();
        let element =
            || Some(format!("an element of {}", self.container_name(self.threads.get(&number)?.calls.last()?)));
        let (to, from) =
            (self.place(target.0, target.1).or_else(element), source.and_then(|(address, ty)| self.place(address, ty)));
        if [&to, &from].iter().all(|name| name.as_deref().is_none_or(|name| name == TEMPORARY)) {
            return;
        }
        let [to, from] = [to, from].map(|name| name.unwrap_or("a pointer within the library".into()));
        let what = object.as_ref().map_or_else(|| format!("the {}", pointee.name()), |object| object.name());
        let text = match owner.owners {
            _ if target.1.kind == Kind::WeakPointer => format!("{to} watches {what}, and does not own it"),
            Some(1) if source.is_none() => return,
            Some(owners) if source.is_none() => format!("{to} shares {what}, which makes {}", counted(owners, "owner")),
            Some(owners) if !is_move => {
                format!("{to} shares {what} with {from}, which makes {}", counted(owners, "owner"))
            }
            _ => format!("{to} takes {what} from {from}"),
        };
        let concerned = [Some(target), source, Some((owner.target, pointee))].into_iter().flatten();
        let about = concerned.map(|(address, ty)| (address, Some(ty))).collect();
        let event = self.event("own", "", object.as_ref(), None, "");
        self.say(Event { text, about, ..event });
    }
}
