//! The library's rules, through its public API.

mod capture;
mod config;
mod erase;
mod evidence;
mod gate;
mod host;
mod import;
mod lifecycle;
mod projects;
mod promises;
mod recall;
mod store;
mod trust;
mod world;
