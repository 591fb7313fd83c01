//! `govmem mcp`: a Model Context Protocol server on standard input and output.

mod tools;
mod transport;

use std::future::{Future, ready};

use governed_memory::dispatch::Failure;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, ListToolsResult,
    PaginatedRequestParams, ProtocolVersion, ServerCapabilities, ServerConfig,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};

use self::tools::Tools;
use crate::args::{self, Global};

const INSTRUCTIONS: &str = "Holds notes about this project that its people have reviewed. \
                            Call `recall` at the start of each task, and when you turn to another part of the code.";

struct Server(Tools);

pub fn serve(args: &args::Mcp, global: &Global) -> Result<(), Failure> {
    let server = Server(Tools::open(args, global)?);
    let failure = |error: &dyn std::fmt::Display| Failure::io("serve the client", error);
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(|error| failure(&error))?;
    runtime.block_on(async {
        match server.serve(transport::Stdio::new()).await {
            Ok(running) => running.waiting().await.map(drop).map_err(|error| failure(&error)),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(error) => Err(failure(&error)),
        }
    })
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        let config = ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("govmem", env!("CARGO_PKG_VERSION")));
        if self.0.recalls { config.with_instructions(INSTRUCTIONS) } else { config }
    }

    fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> impl Future<Output = Result<ListToolsResult, ErrorData>> {
        let mut tools = self.0.list();
        if context.peer.peer_info().is_some_and(|client| client.protocol_version == ProtocolVersion::V_2024_11_05) {
            for tool in &mut tools {
                tool.annotations = None;
            }
        }
        ready(Ok(ListToolsResult::with_all_items(tools)))
    }

    fn call_tool(
        &self,
        request: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> impl Future<Output = Result<CallToolResponse, ErrorData>> {
        ready(match self.0.call(&request.name, request.arguments.unwrap_or_default().into()) {
            None => Err(ErrorData::invalid_params("there is no such tool", None)),
            Some(Ok(text)) => Ok(CallToolResult::success(vec![ContentBlock::text(text)]).into()),
            // Its hint is left out: that is for a person, and may name a signing command.
            Some(Err(failure)) => Ok(CallToolResult::error(vec![ContentBlock::text(failure.message)]).into()),
        })
    }
}
