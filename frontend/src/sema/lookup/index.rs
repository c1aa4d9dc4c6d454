//! The declarations of system headers that nothing has asked for yet.
//!
//! Such a declaration is only filed, under the keys of its [outline](crate::outline). Whatever could notice it asks
//! first: a lookup for those before its name, and the need for a definition for all that have been passed. It is then
//! parsed as if analysis still stood there, so the answer is the one that parsing everything would have given.

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::outline::{Key, Member, Outliner};
use crate::sema::declare::function::Source;
use crate::sema::prelude::*;
use crate::sema::report::Subject;

#[derive(Clone, Copy, PartialEq, Eq)]
struct FiledId(u32);
entity_impl!(FiledId);

#[derive(Clone, Copy, PartialEq, Eq)]
struct LinkId(u32);
entity_impl!(LinkId);

#[derive(Clone, Copy)]
struct Filed {
    tokens: TokenRange,
    scope: ScopeId,
    is_extern_c: bool,
    is_read: bool,
}

/// One declaration in the chain of a key, which goes from the last to the first.
#[derive(Clone, Copy)]
struct Link {
    filed: FiledId,
    earlier: PackedOption<LinkId>,
}

/// The last link of each key. Nearly all keys are names, and every lookup asks for one.
#[derive(Default)]
struct Chains {
    names: SecondaryMap<Name, PackedOption<LinkId>>,
    others: FxHashMap<Key, PackedOption<LinkId>>,
}

impl Chains {
    #[inline]
    fn last(&self, key: Key) -> Option<LinkId> {
        key.as_name().map_or_else(|| self.others.get(&key)?.expand(), |name| self.names[name].expand())
    }

    fn replace(&mut self, key: Key, last: Option<LinkId>) -> PackedOption<LinkId> {
        let place = match key.as_name() {
            Some(name) => &mut self.names[name],
            None => self.others.entry(key).or_default(),
        };
        std::mem::replace(place, last.into())
    }
}

#[derive(Default)]
pub(in crate::sema) struct Index {
    outliner: Outliner,
    filed: PrimaryMap<FiledId, Filed>,
    links: PrimaryMap<LinkId, Link>,
    chains: Chains,
    /// The outlines of the declarations in classes, by their first token, which the instances of a template share.
    pub(super) members: FxHashMap<u32, Option<Member>>,
    /// The filed declaration that is being analysed. Those after it do not exist yet.
    reading: Option<TokenRange>,
}

impl Index {
    fn file(&mut self, key: Key, filed: FiledId) {
        let earlier = self.chains.replace(key, Some(self.links.next_key()));
        self.links.push(Link { filed, earlier });
    }

    fn chain(&self, last: LinkId) -> impl Iterator<Item = LinkId> {
        std::iter::successors(Some(last), |&link| self.links[link].earlier.expand())
    }

    /// The names that wait to be declared in one of the scopes, in the order of their numbers.
    pub fn names_in(&self, scopes: &[ScopeId]) -> Vec<Name> {
        let is_there = |last| self.chain(last).any(|link| scopes.contains(&self.filed[self.links[link].filed].scope));
        self.chains.names.iter().filter(|(_, last)| last.expand().is_some_and(is_there)).map(|(name, _)| name).collect()
    }
}

impl<'a> Sema<'a> {
    /// Files the declarations of a namespace that `range` starts with, and moves past them. Tells if there were any.
    pub(in crate::sema) fn file_declarations(&mut self, range: &mut TokenRange) -> bool {
        let (first, index) = (range.start, &mut self.index);
        let mut filed = Filed { tokens: *range, scope: self.context.scope, is_extern_c: false, is_read: false };
        if let Some(entries) = self.tokens.entries_from(first as usize) {
            for entry in entries {
                if entry.start == range.start {
                    filed.tokens = TokenRange { start: entry.start, end: entry.end };
                    range.start = entry.end;
                    index.filed.push(filed);
                } else if entry.start > range.start {
                    break;
                }
                index.file(entry.key, FiledId(index.filed.len() as u32 - 1));
            }
        } else if self.tokens.get(first as usize).span.is_system()
            && let Some(outline) = index.outliner.outline(self.tokens, first as usize)
            && self.tokens.get(outline.end - 1).span.is_system()
        {
            range.start = outline.end as u32;
            (filed.tokens.end, filed.is_extern_c) = (range.start, self.context.is_extern_c);
            let filed = index.filed.push(filed);
            outline.keys.into_iter().for_each(|key| index.file(key, filed));
        }
        range.start > first
    }

    /// Reads the declarations under a key that start before `position`, or else before where analysis stands.
    #[inline]
    fn ask(&mut self, key: Key, position: u32) {
        if let Some(last) = self.index.chains.last(key) {
            self.read_chain(key, last, position);
        }
    }

    fn read_chain(&mut self, key: Key, last: LinkId, position: u32) {
        let index = &self.index;
        let limit = index.reading.filter(|_| position >= Declared::ANYWHERE).map_or(position, |tokens| tokens.start);
        let is_later = |&link: &LinkId| index.filed[index.links[link].filed].tokens.start >= limit;
        let first_later = index.chain(last).take_while(is_later).last();
        let due = index.chain(last).skip_while(is_later).map(|link| index.links[link].filed);
        for filed in due.collect::<SmallVec<[FiledId; 8]>>().into_iter().rev() {
            self.read(filed);
        }
        match first_later {
            Some(link) => self.index.links[link].earlier = None.into(),
            None => _ = self.index.chains.replace(key, None),
        }
    }

    fn read(&mut self, id: FiledId) {
        let Filed { mut tokens, scope, is_extern_c, is_read } = self.index.filed[id];
        self.index.filed[id].is_read = true;
        if is_read || self.has_given_up() {
            return;
        }
        let outer = self.index.reading.replace(tokens);
        let _ = self.apart(scope, self.context.point, |sema| {
            sema.context.is_extern_c = is_extern_c;
            sema.nested(sema.span_of(tokens), |sema| {
                let declaration = sema.parse_declaration(&mut tokens, None)?;
                sema.declaration(declaration)
            })
        });
        self.index.reading = outer;
    }

    /// Whether a class that is defined here can wait until it must be complete, as an instance does. Defining it
    /// at once could need the very class whose definition asked for its name.
    pub(in crate::sema) fn may_define_later(&self, specifier: &tree::ClassSpecifier) -> bool {
        let is_filed = |body: TokenRange| self.index.reading.is_some_and(|tokens| tokens.end == body.end + 2);
        specifier.body.is_some_and(is_filed)
            && matches!(self.owner(), Owner::Namespace(_))
            && specifier.name.is_some()
            && specifier.attributes.is_empty()
    }

    /// Analyses a part of a filed declaration, if any is given, as if nothing after it existed yet.
    pub(in crate::sema) fn where_it_stands<T>(
        &mut self,
        part: Option<TokenRange>,
        run: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.index.reading;
        self.index.reading = part.or(outer);
        let result = run(self);
        self.index.reading = outer;
        result
    }

    /// An instance's arguments are defined ahead of it, since one of them may hold that very instance.
    pub(in crate::sema) fn prepare_completion(&mut self, class: ClassId, span: Span) {
        self.ask_for_definition(Subject::Class(class));
        let Some(instance) = self.program[class].instance else { return };
        let as_type =
            |argument: &TemplateArgument| if let &TemplateArgument::Type(ty) = argument { Some(ty) } else { None };
        let types: SmallVec<[Type; 4]> = self.program.types[instance.arguments].iter().filter_map(as_type).collect();
        self.define_waiting_classes(&types, span);
    }

    /// A friend may be defined in a class that it takes.
    pub(in crate::sema) fn prepare_definition(&mut self, function: FunctionId) {
        self.ask_for_definition(Subject::Function(function));
        if let Function { owner: Owner::Namespace(_), span, properties, .. } = self.program[function]
            && !properties.contains(FunctionProperties::EXTERN_C)
            && matches!(self.functions[function].source, Source::Unknown)
            && self.program[function].instance.is_none()
        {
            self.define_waiting_classes(&self.program.signature(function).parameters.clone(), span);
        }
    }

    /// What a view will ask for is declared and defined, whether or not the program uses it.
    pub(in crate::sema) fn ask_for_wanted_names(&mut self) {
        for name in self.wanted_words() {
            self.ask(Key::name(name), Declared::ANYWHERE);
            let namesakes = self.program.classes.values().filter(|class| class.name == name);
            self.define_waiting_classes(&namesakes.map(|class| class.ty).collect::<Vec<_>>(), Span::default());
        }
    }

    /// `std`, `vector` and `Pump` for `std::vector<Pump>`.
    pub(in crate::sema) fn wanted_words(&self) -> Vec<Name> {
        let words =
            self.options.wanted_names.iter().flat_map(|name| name.split(|it: char| !it.is_alphanumeric() && it != '_'));
        words.filter_map(|word| self.program.names.find(word)).collect()
    }

    /// Before a name is looked up in a namespace, or declared in one.
    #[inline]
    pub(in crate::sema) fn ask_for_name(&mut self, name: FunctionName, position: u32) {
        match name {
            FunctionName::Identifier(name) => self.ask(Key::name(name), position),
            FunctionName::Operator(operator) => self.ask(Key::operator(operator), position),
            FunctionName::Literal(_) => self.ask(Key::LITERAL, position),
            FunctionName::Constructor | FunctionName::Destructor | FunctionName::Conversion(_) => {}
        }
    }

    /// Before a name is declared in a scope of any kind. The overloads that a filed operator could declare again are
    /// filed with it, and have been read.
    pub(in crate::sema) fn ask_before_declaring(&mut self, scope: ScopeId, name: FunctionName, position: u32) {
        let is_filed = self.index.reading.is_some() && matches!(self.owner(), Owner::Namespace(_));
        if matches!(self.scopes[scope].kind, ScopeKind::Namespace(_))
            && !(is_filed && matches!(name, FunctionName::Operator(_)))
        {
            self.ask_for_name(name, position);
        }
    }

    /// The overloads that may serve any operands, among which are all that are no templates.
    pub(in crate::sema) fn ask_for_plain_operators(&mut self, operator: Operator, position: u32) {
        self.ask(Key::operator_on(operator, Name::EMPTY), position);
    }

    /// Before an operator is chosen for operands of these types, whose classes are as complete as they can be.
    pub(in crate::sema) fn ask_for_operator(&mut self, operator: Operator, operands: &[Type]) {
        if self.index.chains.last(Key::operator(operator)).is_none() {
            return;
        }
        self.ask_for_plain_operators(operator, Declared::ANYWHERE);
        for &operand in operands {
            let Some(class) = self.class_of(self.program.types.without_reference(operand)) else { continue };
            let bases = self.classes[class].all_bases.iter().map(|&(base, _)| base);
            let instances = bases.chain([class]).filter(|&class| self.program[class].instance.is_some());
            for name in instances.map(|class| self.program[class].name).collect::<SmallVec<[Name; 4]>>() {
                self.ask(Key::operator_on(operator, name), Declared::ANYWHERE);
            }
        }
    }

    /// Before a function of this type is matched with the overloads of its name.
    pub(in crate::sema) fn ask_for_function(&mut self, name: FunctionName, ty: Type) {
        match (name, self.program.types.signature(ty)) {
            (FunctionName::Operator(operator), Some(signature)) => {
                self.ask_for_operator(operator, &signature.parameters.clone())
            }
            _ => self.ask_for_name(name, Declared::ANYWHERE),
        }
    }

    /// Before a member's definitions outside its class are searched.
    pub(in crate::sema) fn ask_for_member(&mut self, class: ClassId, name: FunctionName) {
        let member = if let FunctionName::Identifier(name) = name { name } else { Name::EMPTY };
        self.ask(Key::member(self.program[class].name, member), Declared::ANYWHERE);
        self.ask(Key::member(Name::EMPTY, member), Declared::ANYWHERE);
    }

    /// Before something is defined: a later declaration may define it, specialize it or say that it is `extern`.
    pub(in crate::sema) fn ask_for_definition(&mut self, subject: Subject) {
        if self.index.filed.is_empty() {
            return;
        }
        let (name, owner) = match subject {
            Subject::Class(id) => (FunctionName::Identifier(self.program[id].name), self.program[id].owner),
            Subject::Function(id) => (self.program[id].name, self.program[id].owner),
            Subject::Variable(id) => (FunctionName::Identifier(self.program[id].name), self.program[id].owner),
            Subject::Template(id) => (self.program[id].name, self.program[id].owner),
        };
        match (owner, subject) {
            (Owner::Class(class), _) => {
                self.ask_for_definition(Subject::Class(class));
                self.ask_for_member(class, name);
            }
            (Owner::Namespace(_), Subject::Function(function)) => {
                self.ask_for_function(name, self.program[function].ty)
            }
            (Owner::Namespace(_), _) => self.ask_for_name(name, Declared::ANYWHERE),
            (Owner::Function(_), _) => {}
        }
    }

    fn define_waiting_classes(&mut self, types: &[Type], span: Span) {
        for &ty in types {
            let ty = self.program.types.pointee(ty).unwrap_or(self.program.types.without_reference(ty));
            if let Some(class) = self.class_of(ty).filter(|&class| self.is_waiting(class)) {
                self.try_complete(class, span);
            }
        }
    }

    /// Whether this is no instance, and yet its definition has been put off.
    pub(in crate::sema) fn is_waiting(&self, class: ClassId) -> bool {
        self.classes[class].pending.is_some() && self.program[class].instantiation == Instantiation::None
    }
}
