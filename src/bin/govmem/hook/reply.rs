//! What a hook answers, in the keys that each host reads.

use serde_json::{Value, json};

use crate::hosts::Dialect;

#[derive(Default)]
pub struct Reply {
    /// For the model.
    pub context: String,
    /// Why a command is not to run. There is no answer that allows: that would overrule the person's own permissions.
    pub denial: Option<String>,
    /// For the person.
    pub lines: Vec<String>,
}

impl Reply {
    pub fn to_json(&self, dialect: Dialect, event: &str) -> Value {
        let (context, message) = (self.context.trim_start(), self.lines.join(" "));
        let mut reply = match (dialect, &self.denial) {
            (Dialect::Cursor, Some(reason)) => {
                json!({ "permission": "deny", "agent_message": reason, "user_message": reason })
            }
            (Dialect::Cursor, None) if event == "beforeSubmitPrompt" => json!({ "continue": true }),
            (Dialect::Flat, Some(reason)) => {
                json!({ "permissionDecision": "deny", "permissionDecisionReason": reason })
            }
            (Dialect::Nested, Some(reason)) if event == "BeforeTool" => json!({ "decision": "deny", "reason": reason }),
            (Dialect::Nested, Some(reason)) => json!({ "hookSpecificOutput": {
                "hookEventName": event, "permissionDecision": "deny", "permissionDecisionReason": reason,
            } }),
            (_, None) if context.is_empty() => json!({}),
            (Dialect::Cursor, None) => json!({ "additional_context": context }),
            (Dialect::Flat, None) => json!({ "additionalContext": context }),
            (Dialect::Nested, None) => {
                json!({ "hookSpecificOutput": { "hookEventName": event, "additionalContext": context } })
            }
        };
        if !message.is_empty() && dialect != Dialect::Cursor {
            reply["systemMessage"] = message.into();
        }
        reply
    }
}
