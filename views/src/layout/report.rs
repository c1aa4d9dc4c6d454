//! Finds the classes to show, and gathers what every format says of them.

use glassc_frontend::program::{Abi, ClassId, ClassKey, ClassProperties, Owner, Program};
use glassc_lowering::model::{self, Detail, Object, Unknown};
use glassc_lowering::vtable::Vtables;
use rustc_hash::{FxHashMap, FxHashSet};

use super::special_members::{self, SpecialMemberReport};
use crate::drawing::{self, Drawing};
use crate::{UnknownName, text};

pub struct Report {
    /// In the first ABI's program.
    pub class: ClassId,
    pub name: String,
    /// `struct Pump`
    pub heading: String,
    /// One for each ABI.
    pub answers: Vec<Answer>,
    /// Their declarations.
    pub static_members: Vec<String>,
    pub special_members: Vec<SpecialMemberReport>,
}

/// What one ABI makes of a class.
pub struct Answer {
    pub abi: Abi,
    pub object: Result<Object, Unknown>,
}

impl Report {
    pub fn drawing(&self, answer: &Answer) -> Drawing {
        match &answer.object {
            Ok(object) => drawing::object(&self.heading, &summary(object), object),
            Err(Unknown(why)) => drawing::message(&self.heading, &format!("{}: {why}", answer.abi.name())),
        }
    }
}

/// `size 56, align 8, 15 bytes of padding (itanium)`
pub fn summary(object: &Object) -> String {
    let padding = if object.padding == 0 { "no".to_owned() } else { format!("{} of", text::bytes(object.padding)) };
    format!("size {}, align {}, {padding} padding ({})", object.size, object.align, object.abi.name())
}

pub fn better_order(object: &Object) -> Option<String> {
    let better = object.better_order.as_ref()?;
    let saved = text::bytes(object.size - better.size);
    Some(format!(
        "in the order {} it would take {}, which saves {saved}",
        better.fields.join(", "),
        text::bytes(better.size)
    ))
}

/// What is asked for.
pub struct Request<'a> {
    /// At least one.
    pub abis: &'a [Abi],
    /// Empty means all of the user's classes.
    pub names: &'a [String],
    pub detail: Detail,
    pub most_classes: usize,
    /// No class is added once the tables so far hold this many entries.
    pub most_entries: usize,
}

#[derive(Default)]
pub struct Gathered {
    pub reports: Vec<Report>,
    /// Whether a limit left classes out.
    pub is_cut: bool,
}

pub fn gather(
    programs: &[Program],
    Request { abis, names, detail, most_classes, most_entries }: Request,
) -> Result<Gathered, UnknownName> {
    let catalogues: Vec<_> = programs.iter().map(|program| Catalogue::new(program, !names.is_empty())).collect();
    let catalogue_for = |abi: Abi| {
        let analysed = catalogues.iter().find(|catalogue| catalogue.vtables.program.abi == abi.analyzed_as());
        analysed.expect("the caller has analysed the program for each ABI")
    };
    let first = catalogue_for(abis[0]);
    let program = first.vtables.program;
    let mut chosen: Vec<&Listed> = if names.is_empty() { first.classes.iter().collect() } else { Vec::new() };
    for name in names {
        chosen.extend(first.named(name)?);
    }
    let mut seen = FxHashSet::default();
    chosen.retain(|listed| seen.insert(listed.class));
    let report = |listed: &Listed| {
        let class = &program[listed.class];
        let key = match class.key {
            ClassKey::Class => "class",
            ClassKey::Struct => "struct",
            ClassKey::Union => "union",
        };
        let static_members = class.static_members.iter().map(|&member| &program[member]);
        Report {
            class: listed.class,
            name: listed.name.clone(),
            heading: format!("{key} {}", listed.name),
            answers: abis.iter().map(|&abi| catalogue_for(abi).answer(abi, listed, detail)).collect(),
            static_members: static_members
                .map(|member| program.declaration_text(member.ty, program.names.text(member.name)))
                .collect(),
            special_members: if listed.is_users { special_members::report(program, listed.class) } else { Vec::new() },
        }
    };
    let (mut reports, mut entries) = (Vec::new(), 0);
    while let Some(listed) =
        chosen.get(reports.len()).filter(|_| reports.len() < most_classes && entries < most_entries)
    {
        let added = report(listed);
        let tables = added.answers.iter().flat_map(|answer| &answer.object).flat_map(|object| &object.tables);
        entries += tables.map(|table| table.entries.len()).sum::<usize>();
        reports.push(added);
    }
    Ok(Gathered { is_cut: reports.len() < chosen.len(), reports })
}

struct Listed {
    class: ClassId,
    name: String,
    /// How many earlier classes have the same name, as local and unnamed ones can.
    namesakes: u32,
    is_users: bool,
}

/// The complete classes of a program, in the order of the source.
struct Catalogue<'a> {
    vtables: Vtables<'a>,
    classes: Vec<Listed>,
    by_name: FxHashMap<String, Vec<ClassId>>,
    aliases: FxHashMap<ClassId, Vec<String>>,
}

impl<'a> Catalogue<'a> {
    fn new(program: &'a Program, with_library: bool) -> Self {
        let mut complete: Vec<_> = program.classes.iter().filter(|(_, class)| class.is_complete()).collect();
        complete.sort_by_key(|(_, class)| class.span.start);
        let (mut classes, mut by_name) = (Vec::new(), FxHashMap::<_, Vec<_>>::default());
        for (id, class) in complete {
            let is_users = class.span.is_users();
            let is_nameless = class.is(ClassProperties::ANONYMOUS) || class.closure.is_some();
            if !is_nameless && (is_users || with_library) {
                let name = program.class_text(id);
                let namesakes = by_name.entry(name.clone()).or_default();
                classes.push(Listed { class: id, name, namesakes: namesakes.len() as u32, is_users });
                namesakes.push(id);
            }
        }
        let mut aliases = FxHashMap::<_, Vec<_>>::default();
        for &(namespace, name, class) in &program.class_aliases {
            let scope = program.owner_text(Owner::Namespace(namespace));
            aliases.entry(class).or_default().push(format!("{scope}::{}", program.names.text(name)));
        }
        Self { vtables: Vtables::new(program), classes, by_name, aliases }
    }

    /// The class of that very name; or else those that have it once scopes and template arguments are left out.
    /// A typedef name counts as well, after a class's own.
    fn named(&self, name: &str) -> Result<Vec<&Listed>, UnknownName> {
        let compact = |text: &str| text.trim_start_matches("::").replace(' ', "");
        let wanted = compact(name);
        let is_near = |known: String| {
            let scopes = [&known, without_arguments(&known)].map(|known| known.strip_suffix(&wanted));
            scopes.into_iter().flatten().any(|scope| scope.is_empty() || scope.ends_with("::"))
        };
        let has_alias = |listed: &Listed, test: &dyn Fn(String) -> bool| {
            self.aliases.get(&listed.class).is_some_and(|names| names.iter().map(|name| compact(name)).any(test))
        };
        let tests: [&dyn Fn(&&Listed) -> bool; 5] = [
            &|listed| compact(&listed.name) == wanted,
            &|listed| has_alias(listed, &|alias| alias == wanted),
            &|listed| listed.is_users && is_near(compact(&listed.name)),
            &|listed| has_alias(listed, &is_near),
            &|listed| is_near(compact(&listed.name)),
        ];
        let mut matches = tests.into_iter().map(|test| self.classes.iter().filter(test).collect::<Vec<_>>());
        matches.find(|found| !found.is_empty()).ok_or_else(|| {
            let known = self.classes.iter().filter(|listed| listed.is_users || name.starts_with("std::"));
            UnknownName::new("complete class", name, known.map(|listed| listed.name.as_str()))
        })
    }

    fn answer(&self, abi: Abi, listed: &Listed, detail: Detail) -> Answer {
        let class = self.by_name.get(&listed.name).and_then(|namesakes| namesakes.get(listed.namesakes as usize));
        let absent = || Unknown(format!("the program has no {} under this ABI", listed.name));
        let object = class.ok_or_else(absent).and_then(|&class| model::describe(abi, &self.vtables, class, detail));
        Answer { abi, object }
    }
}

/// `Outer<int>::Box` for `Outer<int>::Box<Box<int>>`.
fn without_arguments(name: &str) -> &str {
    let mut depth = 0;
    let start = name.rfind(|character| {
        depth += i32::from(character == '>') - i32::from(character == '<');
        depth == 0
    });
    start.filter(|_| name.ends_with('>')).map_or(name, |start| &name[..start])
}
