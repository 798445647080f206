"""The table of operations, which REST, the callables and the OpenAPI document all serve."""

from stet.entry.operation import Operation as Op
from stet.platform.context import Needs

_USER = Needs("user")
_ADMIN = Needs("admin")
_GUEST = Needs("guest")
_TESTER = Needs("tester")
_EDITOR = Needs("editor")
_OWNER = Needs("owner")
_READER = Needs("editor", scope="read")
_COMMENTER = Needs("tester", scope="comment")

_PROJECT = "/projects/{projectId}"
_PROFILE = f"{_PROJECT}/profile"
_COMMENT = f"{_PROJECT}/comments/{{commentId}}"
_PROBLEM = f"{_PROJECT}/problems/{{problemId}}"
_LABEL = f"{_PROJECT}/labels/{{label}}"
_SETS = f"{_PROJECT}/recommendations"
_IMPROVEMENT = f"{_PROJECT}/improvement"
_RUN = f"{_PROJECT}/runs/{{runId}}"
_SESSION = f"{_PROJECT}/sessions/{{sessionId}}"
_MESSAGES = f"{_SESSION}/messages"
_DOCUMENT = "/documents/{documentId}"
_SUGGESTION = f"{_DOCUMENT}/suggestions/{{suggestionId}}"
_DISMISSALS = f"{_DOCUMENT}/dismissals"
_REVIEW = "profiles.recommendations.review"

TABLE: dict[str, list[Op]] = {
    "Projects": [
        Op("createProject", "POST", "/projects", "profiles.create:create_project", _USER),
        Op("listProjects", "GET", "/projects", "projects.manage:list_projects", _USER),
        Op("getProject", "GET", _PROJECT, "projects.manage:get_project", _GUEST),
        Op("updateProject", "PATCH", _PROJECT, "projects.manage:update_project", _EDITOR),
        Op("deleteProject", "DELETE", _PROJECT, "projects.manage:delete_project", _OWNER),
        Op("exportProject", "GET", f"{_PROJECT}/export", "transfer.exporting:export_project", _OWNER),
        Op("importProject", "POST", "/imports", "transfer.importing:import_project", _USER),
        Op("listMembers", "GET", f"{_PROJECT}/members", "projects.members:list_members", _EDITOR),
        Op("addMember", "POST", f"{_PROJECT}/members", "projects.members:add_member", _OWNER),
        Op("removeMember", "DELETE", f"{_PROJECT}/members/{{memberId}}", "projects.members:remove_member", _OWNER),
        Op("createKey", "POST", f"{_PROJECT}/keys", "projects.keys:create_key", _OWNER),
        Op("listKeys", "GET", f"{_PROJECT}/keys", "projects.keys:list_keys", _OWNER),
        Op("revokeKey", "DELETE", f"{_PROJECT}/keys/{{keyId}}", "projects.keys:revoke_key", _OWNER),
    ],
    "Profiles": [
        Op("getProfile", "GET", _PROFILE, "profiles.reading:get_profile", _EDITOR),
        Op("getPrompt", "GET", f"{_PROFILE}/prompt", "profiles.labels.prompts:get_prompt", _READER, has_etag=True),
        Op("editProfile", "PATCH", _PROFILE, "profiles.versions.edit:edit_profile", _EDITOR),
        Op("listVersions", "GET", f"{_PROFILE}/versions", "profiles.versions.manage:list_versions", _EDITOR),
        Op("getVersion", "GET", f"{_PROFILE}/versions/{{version}}", "profiles.versions.manage:get_version", _EDITOR),
        Op("getBlame", "GET", f"{_PROFILE}/blame", "profiles.versions.manage:get_blame", _EDITOR),
        Op("rollback", "POST", f"{_PROFILE}/rollback", "profiles.versions.manage:rollback", _OWNER),
        Op("addComment", "POST", f"{_PROJECT}/comments", "profiles.comments.add:add_comment", _COMMENTER),
        Op("listComments", "GET", f"{_PROJECT}/comments", "profiles.comments.manage:list_comments", _TESTER),
        Op("getComment", "GET", _COMMENT, "profiles.comments.manage:get_comment", _TESTER),
        Op("updateComment", "PATCH", _COMMENT, "profiles.comments.manage:update_comment", _EDITOR),
        Op("deleteComment", "DELETE", _COMMENT, "profiles.comments.manage:delete_comment", _GUEST),
        Op("deleteComments", "DELETE", f"{_PROJECT}/comments", "profiles.comments.manage:delete_comments", _EDITOR),
        Op("previewImport", "POST", f"{_PROJECT}/import-preview", "profiles.comments.files:preview_import", _EDITOR),
        Op("getStats", "GET", f"{_PROFILE}/stats", "profiles.comments.stats:get_stats", _EDITOR),
        Op("generateRecommendations", "POST", _SETS, "runs.generating:generate_recommendations", _EDITOR),
        Op("listRecommendationSets", "GET", _SETS, f"{_REVIEW}:list_sets", _EDITOR),
        Op("getRecommendationSet", "GET", f"{_SETS}/{{setId}}", f"{_REVIEW}:get_set", _EDITOR),
        Op("dismissRecommendation", "POST", f"{_SETS}/dismiss", f"{_REVIEW}:dismiss", _EDITOR),
        Op("includeRecommendation", "POST", f"{_SETS}/include", f"{_REVIEW}:include", _EDITOR),
        Op("closeComments", "POST", f"{_SETS}/close-comments", f"{_REVIEW}:close_comments", _EDITOR),
        Op("applyAll", "POST", f"{_SETS}/apply-all", "profiles.recommendations.apply:apply_all", _EDITOR),
        Op("undoRecommendation", "POST", f"{_SETS}/undo", "profiles.recommendations.undo:undo_recommendation", _EDITOR),
    ],
    "Problems": [
        Op("startTriage", "POST", f"{_PROJECT}/triage", "profiles.problems.triage:start_triage", _EDITOR),
        Op("getTriage", "GET", f"{_PROJECT}/triage", "profiles.problems.triage:get_triage", _EDITOR),
        Op("cancelTriage", "DELETE", f"{_PROJECT}/triage", "profiles.problems.triage:cancel_triage", _EDITOR),
        Op("listProblems", "GET", f"{_PROJECT}/problems", "profiles.problems.manage:list_problems", _EDITOR),
        Op("updateProblem", "PATCH", _PROBLEM, "profiles.problems.manage:update_problem", _EDITOR),
    ],
    "Improving": [
        Op("startImprovement", "POST", _IMPROVEMENT, "runs.improving.manage:start_improvement", _EDITOR),
        Op("getImprovement", "GET", _IMPROVEMENT, "runs.improving.manage:get_improvement", _EDITOR),
        Op("cancelImprovement", "DELETE", _IMPROVEMENT, "runs.improving.manage:cancel_improvement", _EDITOR),
        Op("listTrials", "GET", f"{_IMPROVEMENT}/trials", "runs.improving.trials:list_trials", _EDITOR),
        Op("answerTrial", "POST", f"{_IMPROVEMENT}/trials", "runs.improving.trials:answer_trial", _EDITOR),
    ],
    "Runs": [
        Op("startRun", "POST", f"{_PROJECT}/runs", "runs.start:start_run", _EDITOR),
        Op("listRuns", "GET", f"{_PROJECT}/runs", "runs.manage:list_runs", _EDITOR),
        Op("getRun", "GET", _RUN, "runs.manage:get_run", _EDITOR),
        Op("cancelRun", "DELETE", _RUN, "runs.manage:cancel_run", _EDITOR),
        Op("listRunCases", "GET", f"{_RUN}/cases", "runs.cases:list_run_cases", _EDITOR),
        Op("answerRunCase", "PUT", f"{_RUN}/cases/{{commentId}}", "runs.external:answer_run_case", _EDITOR),
        Op("correctGrade", "PUT", f"{_RUN}/cases/{{commentId}}/grade", "runs.grades:correct_grade", _EDITOR),
        Op("listCaseResults", "GET", f"{_COMMENT}/results", "runs.cases:list_case_results", _EDITOR),
    ],
    "Labels": [
        Op("listLabels", "GET", f"{_PROJECT}/labels", "profiles.labels.manage:list_labels", _READER),
        Op("setLabel", "PUT", _LABEL, "profiles.labels.manage:set_label", _EDITOR),
        Op("deleteLabel", "DELETE", _LABEL, "profiles.labels.manage:delete_label", _EDITOR),
        Op("listLabelMoves", "GET", f"{_PROJECT}/label-moves", "profiles.labels.manage:list_label_moves", _EDITOR),
    ],
    "Chat": [
        Op("getConfig", "GET", f"{_PROJECT}/config", "projects.configure:get_config", _EDITOR),
        Op("setConfig", "PUT", f"{_PROJECT}/config", "projects.configure:set_config", _EDITOR),
        Op("updateConfig", "PATCH", f"{_PROJECT}/config", "projects.configure:update_config", _EDITOR),
        Op("createSession", "POST", f"{_PROJECT}/sessions", "chat.sessions:create_session", _GUEST),
        Op("listSessions", "GET", f"{_PROJECT}/sessions", "chat.sessions:list_sessions", _GUEST),
        Op("getSession", "GET", _SESSION, "chat.sessions:get_session", _GUEST),
        Op("updateSession", "PATCH", _SESSION, "chat.sessions:update_session", _GUEST),
        Op("deleteSession", "DELETE", _SESSION, "chat.sessions:delete_session", _GUEST),
        Op("sendMessage", "POST", _MESSAGES, "chat.send:send_message", _GUEST, "chat.send:stream_message"),
        Op("stopMessage", "POST", f"{_SESSION}/stop", "chat.stop:stop_message", _GUEST),
        Op("listMessages", "GET", _MESSAGES, "chat.sessions:list_messages", _GUEST),
        Op("previewMessages", "POST", f"{_SESSION}/preview", "chat.scenes:preview_messages", _EDITOR),
    ],
    "Writing": [
        Op("createDocument", "POST", "/documents", "writing.documents:create_document", _USER),
        Op("listDocuments", "GET", "/documents", "writing.documents:list_documents", _USER),
        Op("getDocument", "GET", _DOCUMENT, "writing.documents:get_document", _USER),
        Op("saveDocument", "PUT", _DOCUMENT, "writing.documents:save_document", _USER),
        Op("deleteDocument", "DELETE", _DOCUMENT, "writing.documents:delete_document", _USER),
        Op("analyze", "POST", f"{_DOCUMENT}/analyze", "writing.analyze:analyze", _USER),
        Op("acceptSuggestion", "POST", f"{_SUGGESTION}/accept", "writing.decisions:accept_suggestion", _USER),
        Op("dismissSuggestion", "POST", f"{_SUGGESTION}/dismiss", "writing.decisions:dismiss_suggestion", _USER),
        Op("listModifiedAreas", "GET", f"{_DOCUMENT}/modified-areas", "writing.release:list_modified_areas", _USER),
        Op("releaseArea", "DELETE", f"{_DOCUMENT}/modified-areas/{{areaId}}", "writing.release:release_area", _USER),
        Op("listDismissals", "GET", _DISMISSALS, "writing.release:list_dismissals", _USER),
        Op("releaseDismissal", "DELETE", f"{_DISMISSALS}/{{dismissalId}}", "writing.release:release_dismissal", _USER),
        Op("getWritingDefaults", "GET", "/me/writing", "writing.defaults:get_writing_defaults", _USER),
        Op("setWritingDefaults", "PUT", "/me/writing", "writing.defaults:set_writing_defaults", _USER),
        Op("getPolicy", "GET", "/policy", "writing.policy:get_policy", _USER),
    ],
    "Administration": [
        Op("getSystemRules", "GET", "/admin/system-rules", "chat.system_rules:get_system_rules", _ADMIN),
        Op("setSystemRules", "PUT", "/admin/system-rules", "chat.system_rules:set_system_rules", _ADMIN),
        Op("getAppWritingDefaults", "GET", "/admin/writing", "writing.defaults:get_app_writing_defaults", _ADMIN),
        Op("setAppWritingDefaults", "PUT", "/admin/writing", "writing.defaults:set_app_writing_defaults", _ADMIN),
        Op("getUsage", "GET", "/usage", "accounts.usage:get_usage", _USER),
        Op("deleteUserData", "DELETE", "/users/{userId}", "accounts.removal:delete_user_data", _USER),
    ],
}

LANGFUSE_PROMPT = Op(
    "getLangfusePrompt", "GET", "/public/v2/prompts/", "profiles.labels.langfuse:get_langfuse_prompt", _READER
)
"""Another product's protocol, so it is no callable and is not in the OpenAPI document. A name follows its path."""

OPERATIONS = {operation.name: operation for operations in TABLE.values() for operation in operations}
