//! The classes of one program, and the names by which a user can ask for them.

use glassc_frontend::program::{Abi, ClassId, ClassProperties, Owner, Program};
use glassc_lowering::model::{Detail, Model, Unknown};
use rustc_hash::FxHashMap;

use super::report::Answer;
use crate::nearest::answers_to;

pub struct Listed {
    pub class: ClassId,
    pub name: String,
    /// How many earlier classes have the same name, as local and unnamed ones can.
    namesakes: u32,
    pub is_users: bool,
}

/// The complete classes of a program, in the order of the source.
pub struct Catalogue<'a> {
    pub program: &'a Program,
    model: Model<'a>,
    pub classes: Vec<Listed>,
    by_name: FxHashMap<String, Vec<ClassId>>,
    aliases: FxHashMap<ClassId, Vec<String>>,
}

impl<'a> Catalogue<'a> {
    pub fn new(program: &'a Program, with_library: bool) -> Self {
        let mut complete: Vec<_> = program.classes.iter().filter(|(_, class)| class.is_complete()).collect();
        complete.sort_by_key(|(_, class)| class.span.start);
        let (mut classes, mut by_name) = (Vec::new(), FxHashMap::<_, Vec<_>>::default());
        for (id, class) in complete {
            let is_users = class.span.is_users();
            if !class.is(ClassProperties::ANONYMOUS) && (is_users || (with_library && class.closure.is_none())) {
                let name = program.class_text(id);
                let namesakes = by_name.entry(name.clone()).or_default();
                classes.push(Listed { class: id, name, namesakes: namesakes.len() as u32, is_users });
                namesakes.push(id);
            }
        }
        let mut aliases = FxHashMap::<_, Vec<_>>::default();
        for &(owner, name, class) in program.class_aliases.iter().filter(|it| matches!(it.0, Owner::Namespace(_))) {
            let scope = program.owner_text(owner);
            aliases.entry(class).or_default().push(format!("{scope}::{}", program.names.text(name)));
        }
        Self { program, model: Model::new(program), classes, by_name, aliases }
    }

    /// The class of that very name; or else those that have it once scopes and template arguments are left out.
    /// A typedef name counts as well, after a class's own. A function's name stands for its closures.
    pub fn named(&self, name: &str) -> Vec<&Listed> {
        let compact = |text: &str| text.trim_start_matches("::").replace(' ', "");
        let wanted = compact(name);
        let is_near = |known: String| {
            let scopes = [&known, without_arguments(&known)].map(|known| known.strip_suffix(&wanted));
            scopes.into_iter().flatten().any(|scope| scope.is_empty() || scope.ends_with("::"))
        };
        let has_alias = |listed: &Listed, test: &dyn Fn(String) -> bool| {
            self.aliases.get(&listed.class).is_some_and(|names| names.iter().map(|name| compact(name)).any(test))
        };
        let tests: [&dyn Fn(&&Listed) -> bool; 6] = [
            &|listed| compact(&listed.name) == wanted,
            &|listed| has_alias(listed, &|alias| alias == wanted),
            &|listed| listed.is_users && is_near(compact(&listed.name)),
            &|listed| has_alias(listed, &is_near),
            &|listed| self.program[listed.class].closure.is_some() && answers_to(&listed.name, name),
            &|listed| is_near(compact(&listed.name)),
        ];
        let mut matches = tests.into_iter().map(|test| self.classes.iter().filter(test).collect::<Vec<_>>());
        matches.find(|found| !found.is_empty()).unwrap_or_default()
    }

    pub fn answer(&self, abi: Abi, listed: &Listed, detail: Detail) -> Answer {
        let class = self.by_name.get(&listed.name).and_then(|namesakes| namesakes.get(listed.namesakes as usize));
        let absent = || Unknown(format!("the program has no {} under this ABI", listed.name));
        let object = class.ok_or_else(absent).and_then(|&class| self.model.describe(abi, class, detail));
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
