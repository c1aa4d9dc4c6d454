//! The hooks for the beginning and the end of an object's life.

use alloc::format;
use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;

use super::names::{self, listed};
use super::objects::{Life, Object};
use super::{Event, Trace, hook};
use crate::kinds::{DETAIL, OTHER, SUBJECT, SUBJECT_VALUE, TEMPORARY};
use crate::picture::{Change, Mark, State, View};
use crate::record::{frames, marks};
use crate::site::Site;
use crate::types::{Kind, Role, Text, Type};

/// A construction or destruction in progress.
pub struct Underway {
    object: Object,
    delegates: bool,
    site: Option<&'static Site>,
}

/// `index` is negative unless the object is an element of the variable.
fn label(variable: Text, index: isize) -> Option<Rc<str>> {
    match variable.get() {
        "" => None,
        name if index < 0 => Some(name.into()),
        TEMPORARY => Some("in a temporary array".into()),
        name => Some(format!("{name}[{index}]").into()),
    }
}

/// A base's size takes in its virtual bases, which may lie elsewhere, so only a complete object clears its place.
fn first_mark(object: &Object, state: State) -> Mark {
    let is_fresh = object.role.is_none();
    Mark { name: is_fresh.then(|| object.whole.name.clone()), is_fresh, ..state.into() }
}

#[unsafe(no_mangle)]
extern "C" fn __glassc_trace_select(name: Text) {
    hook(|trace| _ = trace.objects.wanted.entry(name.get()).or_default());
}

/// A unit that narrows the trace lists its classes, so that a misspelt name is noticed.
#[unsafe(no_mangle)]
extern "C" fn __glassc_trace_class(name: Text) {
    hook(|trace| {
        trace
            .objects
            .wanted
            .iter_mut()
            .for_each(|(wanted, is_found)| *is_found |= names::is_name_of(wanted, name.get()))
    });
}

/// Names storage in which something else is about to build an object.
#[unsafe(no_mangle)]
extern "C" fn __glassc_trace_reserve(
    address: usize,
    ty: &'static Type,
    variable: Text,
    index: isize,
    is_on_heap: bool,
) {
    hook(|trace| {
        let object = trace.objects.begin(address, ty, label(variable, index));
        (object.life, object.is_on_heap, object.must_end) = (Life::Reserved, is_on_heap, is_on_heap);
        let mark = first_mark(object, State::Raw);
        trace.mark_until_changed(address, ty, mark);
    });
}

/// A static or library object that waits for its constructor, or a library object whose destructor has run.
#[unsafe(no_mangle)]
extern "C" fn __glassc_trace_lifeless(address: usize, ty: &'static Type, has_lived: bool) {
    hook(|trace| trace.mark_until_changed(address, ty, if has_lived { State::Destroyed } else { State::Raw }.into()));
}

/// An object of the library's has got its first value.
#[unsafe(no_mangle)]
extern "C" fn __glassc_trace_made(address: usize, ty: &'static Type) {
    hook(|trace| trace.note(Change::Made(address, ty)));
}

/// Of the constructor that comes next.
#[unsafe(no_mangle)]
extern "C" fn __glassc_trace_argument(address: usize, ty: &'static Type) {
    hook(|trace| {
        let value = trace.name_or_value(address, ty);
        trace.thread().arguments.push(value);
    });
}

/// With no pattern, the event is told at its end. `why_copied` applies if a growing vector makes a copy.
#[unsafe(no_mangle)]
extern "C" fn __glassc_trace_construct(
    kind: Text,
    pattern: Text,
    address: usize,
    ty: &'static Type,
    is_part: bool,
    variable: Text,
    index: isize,
    source: usize,
    why_copied: Text,
) {
    hook(|trace| {
        let (original, found) = (trace.objects.known(source, ty), trace.objects.find(address, ty));
        let delegates = trace.thread().lives.last().is_some_and(|outer| outer.object.key() == (address, ty.identity()));
        let object = match found {
            Some(found) if delegates || if found.role.is_none() { found.life == Life::Reserved } else { is_part } => {
                trace.objects.put(found)
            }
            _ => trace.objects.begin(address, ty, label(variable, index)),
        };
        (object.life, object.must_end) = (Life::Building, object.must_end || ty.has_destructor());
        let object = object.clone();
        trace.mark(address, ty, first_mark(&object, State::Building));
        let arguments = core::mem::take(&mut trace.thread().arguments);
        let ending = match why_copied.get() {
            why if !why.is_empty() && trace.is_relocating(source) => format!(": {why}"),
            _ if let Some(part) = original.as_ref().filter(|&it| is_base(it) && !is_base(&object) && !delegates) => {
                format!("; the rest of {} is sliced off", part.whole.name)
            }
            _ if arguments.is_empty() => String::new(),
            _ => format!(", given {}", listed(&arguments)),
        };
        if !pattern.get().is_empty() {
            // The ending is the program's own text, and so no part of the pattern.
            let pattern = pattern.get().replace(DETAIL, relation(&object, delegates)) + DETAIL.encode_utf8(&mut [0]);
            trace.narrate(kind.get(), &pattern, Some(object.clone()), original, &ending);
        }
        trace.enter(object, delegates, frames::here());
    });
}

fn is_base(object: &Object) -> bool {
    matches!(object.role, Some(Role::Base | Role::VirtualBase))
}

fn relation(object: &Object, delegates: bool) -> &'static str {
    match object.role {
        _ if delegates => "(by delegation) ",
        None => "",
        Some(Role::Base) => "base ",
        Some(Role::VirtualBase) => "virtual base ",
        Some(_) => "member ",
    }
}

#[unsafe(no_mangle)]
extern "C" fn __glassc_trace_constructed(has_succeeded: bool, pattern: Text) {
    hook(|trace| {
        let Some(Underway { object, delegates, .. }) = trace.leave() else { return };
        if !delegates {
            trace.set_life(&object, if has_succeeded { Life::Alive } else { Life::Dead });
        }
        if has_succeeded && !pattern.get().is_empty() {
            trace.narrate("construct", pattern.get(), Some(object.clone()), None, relation(&object, false));
        }
        if has_succeeded {
            trace.narrate("constructed", "", Some(object), None, "");
        } else if !delegates {
            trace.narrate("unwind", &format!("an exception abandons {SUBJECT}"), Some(object), None, "");
        }
    });
}

/// Says why the object at `address` is about to be destroyed.
#[unsafe(no_mangle)]
extern "C" fn __glassc_trace_cause(address: usize, why: Text) {
    hook(|trace| trace.thread().cause = Some((address, why.get())));
}

/// At the start of a destructor. The event is told at the line that calls it.
#[unsafe(no_mangle)]
extern "C" fn __glassc_trace_destroy(address: usize, ty: &'static Type, has_frame: bool) {
    hook(|trace| {
        let Some(object) = trace.objects.known(address, ty) else { return };
        let site =
            frames::frames().nth(has_frame.into()).and_then(|frame| frame.site).or(frames::here()).or(object.site);
        let cause = trace.thread().cause.take().filter(|&(destroyed, _)| destroyed == address);
        let is_again = object.role.is_none() && object.life == Life::Dead;
        if !is_again {
            trace.mark(address, ty, State::Destroying.into());
        }
        if object.is_shown && trace.is_heard() {
            let why = cause.map_or(String::new(), |(_, why)| format!(": {why}"));
            let event =
                trace.event("destroy", &format!("destroy {SUBJECT}{SUBJECT_VALUE}{DETAIL}"), Some(&object), None, &why);
            trace.say(Event { site, ..event });
            if is_again {
                let event = trace.event(
                    "warning",
                    &format!("warning: {SUBJECT} has already been destroyed"),
                    Some(&object),
                    None,
                    "",
                );
                trace.say(Event { site, ..event });
            }
        }
        trace.enter(object, false, site);
    });
}

#[unsafe(no_mangle)]
extern "C" fn __glassc_trace_destroyed() {
    hook(|trace| {
        let Some(Underway { object, site, .. }) = trace.leave() else { return };
        trace.set_life(&object, Life::Dead);
        if object.is_shown {
            let event = trace.event("destroyed", "", Some(&object), None, "");
            trace.tell(Event { site, ..event });
        }
    });
}

#[unsafe(no_mangle)]
extern "C" fn __glassc_trace_delete(address: usize, ty: &'static Type, is_virtual: bool) {
    hook(|trace| {
        let Some(object) = trace.objects.known(address, ty) else { return };
        if object.role.is_none() {
            trace.objects.get_mut(object.key()).into_iter().for_each(|object| object.must_end &= is_virtual);
            return trace.narrate("delete", &format!("delete {SUBJECT}"), Some(object), None, "");
        }
        let whole = trace.objects.find(object.whole.address, object.whole.ty);
        trace.narrate(
            "delete",
            &format!("delete {SUBJECT}, through its part {OTHER}"),
            whole.clone(),
            Some(object.clone()),
            "",
        );
        if !is_virtual {
            let pattern =
                format!("warning: {DETAIL} has no virtual destructor, so the rest of {SUBJECT} is not destroyed");
            trace.narrate("warning", &pattern, whole, Some(object), ty.name());
        }
    });
}

/// A closure has been made.
#[unsafe(no_mangle)]
extern "C" fn __glassc_trace_capture(address: usize, ty: &'static Type, variable: Text) {
    hook(|trace| {
        let held = ty
            .parts()
            .iter()
            .map(|capture| capture.ty.element.filter(|_| capture.ty.kind == Kind::Reference).unwrap_or(capture.ty));
        if !held.into_iter().any(|held| trace.objects.is_selected(held)) || !trace.is_heard() {
            return;
        }
        let captures = ty.parts().iter().map(|capture| match (capture.name(), capture.ty.kind) {
            (name, Kind::Reference) => format!("'{name}' by reference"),
            (name, _) => format!("'{name}' by value, as {}", trace.value(address + capture.offset, capture.ty)),
        });
        let lambda = label(variable, -1).map_or("a lambda".into(), |name| format!("the lambda '{name}'"));
        let text = format!("{lambda} captures {}", captures.collect::<Vec<_>>().join("; "));
        trace.say(Event { about: [(address, Some(ty))].into(), ..Event::new("capture", text) });
    });
}

/// A coroutine's frame has been allocated.
#[unsafe(no_mangle)]
extern "C" fn __glassc_trace_coroutine(frame: usize, ty: &'static Type) {
    hook(|trace| {
        // SAFETY: the frame is new. Its variables are to have no value before their declarations.
        unsafe { marks::make_unset(frame, ty.size) };
        let object = trace.objects.begin(frame, ty, None).clone();
        trace.note(Change::Seen(frame, View::One(frame, ty)));
        trace.mark(frame, ty, first_mark(&object, State::Alive));
        trace.narrate("new", &format!("the coroutine {SUBJECT} gets a frame on the heap"), Some(object), None, "");
    });
}

#[unsafe(no_mangle)]
extern "C" fn __glassc_trace_suspension(frame: usize, ty: &'static Type, kind: Text, pattern: Text) {
    hook(|trace| {
        let coroutine = trace.objects.known(frame, ty);
        let state = match kind.get() {
            "suspend" => State::Suspended,
            "resume" => State::Alive,
            _ => State::Destroying,
        };
        let site = frames::here().filter(|_| state == State::Suspended);
        trace.mark(frame, ty, Mark { site, ..state.into() });
        trace.narrate(kind.get(), pattern.get(), coroutine, None, "");
        trace.thread().line = None;
    });
}

impl Trace {
    fn enter(&mut self, object: Object, delegates: bool, site: Option<&'static Site>) {
        let thread = self.thread();
        thread.depth += usize::from(object.is_shown);
        thread.lives.push(Underway { object, delegates, site });
    }

    fn leave(&mut self) -> Option<Underway> {
        let thread = self.thread();
        thread.lives.pop().inspect(|left| thread.depth = thread.depth.saturating_sub(left.object.is_shown.into()))
    }

    fn set_life(&mut self, object: &Object, life: Life) {
        self.objects.get_mut(object.key()).into_iter().for_each(|object| object.life = life);
        self.mark(object.address, object.ty, if life == Life::Alive { State::Alive } else { State::Destroyed }.into());
    }

    /// Whether the object that is being built or destroyed is one that the trace covers.
    pub(super) fn is_within_shown(&mut self) -> bool {
        self.thread().lives.last().is_some_and(|underway| underway.object.is_shown)
    }
}
