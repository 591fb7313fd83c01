//! A team of its own for each test.

use std::sync::atomic::{AtomicUsize, Ordering};

use governed_memory::database::Access;
use governed_memory::{Config, Scope};

use crate::server::{COMMON, Server};
use crate::world::World;

static TEAMS: AtomicUsize = AtomicUsize::new(0);

pub struct Team<'a> {
    pub server: &'a Server,
    pub name: String,
}

impl<'a> Team<'a> {
    pub fn new() -> Self {
        Self::on(&COMMON)
    }

    pub fn on(server: &'a Server) -> Self {
        let name = format!("team{}", TEAMS.fetch_add(1, Ordering::SeqCst));
        server.database().create_team(&name).unwrap();
        Self { server, name }
    }

    pub fn role(&self, name: &str) -> String {
        format!("{}_{name}", self.name)
    }

    /// Returns the new member's URL.
    pub fn admit(&self, name: &str, access: Access) -> String {
        self.server.add_role(&self.role(name));
        self.server.database().add_member(&self.role(name), access, Some(&self.name)).unwrap();
        self.server.url(&self.role(name))
    }

    /// Returns a new member's home and clone. The first one starts the project.
    pub fn member(&self, name: &str, access: Access) -> World {
        let world = at(&self.admit(name, access));
        world.registry.bind(&world.path("project"), Some("shop")).unwrap();
        world
    }
}

pub fn at(url: &str) -> World {
    World::with(|config: &mut Config| {
        config.database_url = Some(url.parse().unwrap());
        config.scopes.push(Scope::Team);
    })
}

pub fn trust(world: &World, approver: &World) {
    world.registry.enrol("reviewer", approver.signer.public_key(), None, &world.signer).unwrap();
}
