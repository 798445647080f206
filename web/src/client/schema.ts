// Generated from Stet's OpenAPI document by `npm run types`. Do not edit.
export interface Operations {
    /** Creators. Starts from a `prompt` or several `texts`, kept verbatim, or from `sections` or an `interview`. */
    createProject: { request: components["schemas"]["CreateProject"]; response: components["schemas"]["CreatedProject"] };
    /** The projects that the caller belongs to, newest first. Accepts any invitations among them. */
    listProjects: { request: components["schemas"]["PageRequest"]; response: components["schemas"]["Projects"] };
    /** Anyone who may chat. The project's name, the caller's role, and the variables that a session can fill. */
    getProject: { request: components["schemas"]["InProject"]; response: components["schemas"]["ProjectDetails"] };
    /** Editors. Changes the settings that are given. Only the owner changes those about labels, `appAccess`, `autoTriage` and `mask`. */
    updateProject: { request: components["schemas"]["UpdateProject"]; response: components["schemas"]["ProjectView"] };
    /** Owner. Deletes the project with all that is in it: its profile, runs, comments, problems, sessions and keys. */
    deleteProject: { request: components["schemas"]["ProjectChange"]; response: components["schemas"]["Done"] };
    /** Owner. One page of all that the project holds, apart from its keys, as it was when the first page was read. */
    exportProject: { request: components["schemas"]["ExportProject"]; response: components["schemas"]["ExportPage"] };
    /** Creators. Takes the next page of an export, in its order. The last page makes a new project of the caller's. With no `gzip`, or with the wrong `start`, it only says how far the import has got. */
    importProject: { request: components["schemas"]["ImportProject"]; response: components["schemas"]["ImportProgress"] };
    /** Editors. The owner, the members and the open invitations, in the order they were added. */
    listMembers: { request: components["schemas"]["ProjectPage"]; response: components["schemas"]["Members"] };
    /** Owner. Adds a member or changes their role. An `email` waits until that address signs in verified. */
    addMember: { request: components["schemas"]["AddMember"]; response: components["schemas"]["Members"] };
    /** Owner. Removes a member or an invitation. Their comments and sessions stay. */
    removeMember: { request: components["schemas"]["RemoveMember"]; response: components["schemas"]["Members"] };
    /** Owner. Makes a key for this project. Stet keeps only a hash of its secret. */
    createKey: { request: components["schemas"]["CreateKey"]; response: components["schemas"]["CreatedKey"] };
    /** Owner. The keys that work, newest first, without their secrets. */
    listKeys: { request: components["schemas"]["ProjectPage"]; response: components["schemas"]["Keys"] };
    /** Owner. The key's next request is refused. Its comments and versions stay. */
    revokeKey: { request: components["schemas"]["RevokeKey"]; response: components["schemas"]["Done"] };
    /** Editors. The text of each section, and the current version. */
    getProfile: { request: components["schemas"]["InProject"]; response: components["schemas"]["ProfileView"] };
    /** Editors. Replaces, adds or removes the texts that are named, as a version. The same text writes none. */
    editProfile: { request: components["schemas"]["EditProfile"]; response: components["schemas"]["ProfileView"] };
    /** Editors. The profile as one prompt, for an agent that runs elsewhere: the newest, a label's or a version's. With `appAccess`, any signed-in user may read a label's. */
    getPrompt: { request: components["schemas"]["GetPrompt"]; response: components["schemas"]["PromptView"] };
    /** Editors. The kept versions, newest first. */
    listVersions: { request: components["schemas"]["ProjectPage"]; response: components["schemas"]["Versions"] };
    /** Editors. One version, with the profile as that change left it. */
    getVersion: { request: components["schemas"]["GetVersion"]; response: components["schemas"]["VersionView"] };
    /** Editors. For every part of the current text: the version that wrote it, and the edit and comments behind it. */
    getBlame: { request: components["schemas"]["InProject"]; response: components["schemas"]["Blame"] };
    /** Owner. Writes a copy of an earlier version as the newest, and reopens the comments that it no longer meets. */
    rollback: { request: components["schemas"]["Rollback"]; response: components["schemas"]["RolledBack"] };
    /** Members, users with `appAccess`, and guests who rate their own chat. A comment or a rating: on a stored message, on a `conversation` or an `exchange` from elsewhere, or on the agent in general. Card numbers and keys in it become stand-ins. */
    addComment: { request: components["schemas"]["AddComment"]; response: components["schemas"]["CommentDetails"] };
    /** Members. Newest first, without their conversations. A tester gets only their own. */
    listComments: { request: components["schemas"]["ListComments"]; response: components["schemas"]["Comments"] };
    /** Editors. Deletes every comment with that `userId`. It can be repeated if it is cut short. */
    deleteComments: { request: components["schemas"]["DeleteComments"]; response: components["schemas"]["DeletedComments"] };
    /** Editors, or the tester who wrote it. One comment, with its whole conversation. */
    getComment: { request: components["schemas"]["GetComment"]; response: components["schemas"]["CommentDetails"] };
    /** Editors. Closes or reopens a comment, corrects its text or its diagnosis, moves it to another problem, pins it, or says what its case must do. */
    updateComment: { request: components["schemas"]["UpdateComment"]; response: components["schemas"]["Comment"] };
    /** Editors, or the tester or guest who wrote it. */
    deleteComment: { request: components["schemas"]["CommentChange"]; response: components["schemas"]["Done"] };
    /** Editors. Checks a file as `stet comment import` does, and returns its rows. It adds none of them. */
    previewImport: { request: components["schemas"]["PreviewImport"]; response: components["schemas"]["CommentRows"] };
    /** Editors. Thumbs up, thumbs down and comments by version, even a pruned one, and how each rollout is going. */
    getStats: { request: components["schemas"]["GetStats"]; response: components["schemas"]["Stats"] };
    /** Editors. The model reads the largest open problems, and the open comments that are under none. With `proposals` there are the same checks and no model call. With the `purpose` `tidy` it needs no comments: it runs each sentence's cases without it, and proposes edits for repeats, contradictions and rules that are not needed. */
    generateRecommendations: { request: components["schemas"]["Generate"]; response: components["schemas"]["RecommendationSet"] };
    /** Editors. The sets, newest first. */
    listRecommendationSets: { request: components["schemas"]["ListSets"]; response: components["schemas"]["RecommendationSets"] };
    /** Editors. One set. */
    getRecommendationSet: { request: components["schemas"]["GetSet"]; response: components["schemas"]["RecommendationSet"] };
    /** Editors. Leaves an edit out. The same edit is held if it is proposed again. */
    dismissRecommendation: { request: components["schemas"]["RecommendationChange"]; response: components["schemas"]["RecommendationSet"] };
    /** Editors. Makes a held or dismissed edit pending. */
    includeRecommendation: { request: components["schemas"]["RecommendationChange"]; response: components["schemas"]["RecommendationSet"] };
    /** Editors. Closes the open comments whose outcome is `alreadyCovered`, `noEditNeeded` or `notPromptProblem`. */
    closeComments: { request: components["schemas"]["SetChange"]; response: components["schemas"]["ClosedComments"] };
    /** Editors. Applies the pending edits, or those in `recommendationIds`, whole or not at all, as one version. */
    applyAll: { request: components["schemas"]["ApplyAll"]; response: components["schemas"]["Applied"] };
    /** Editors. Reverses one applied edit as a new version. It becomes `dismissed`, and its comments reopen. */
    undoRecommendation: { request: components["schemas"]["Undo"]; response: components["schemas"]["ProfileChanged"] };
    /** Editors. Diagnoses the open comments that have no problem yet, and files each under one, in the background. While a triage is running, this returns that one. */
    startTriage: { request: components["schemas"]["StartTriage"]; response: components["schemas"]["StartedTriage"] };
    /** Editors. The progress of the last triage that was started. */
    getTriage: { request: components["schemas"]["InProject"]; response: components["schemas"]["TriageView"] };
    /** Editors. Starts no more calls, and keeps what has been found, which the next triage does not pay for again. */
    cancelTriage: { request: components["schemas"]["ProjectChange"]; response: components["schemas"]["TriageView"] };
    /** Editors. Largest first. `listComments` with a `problemId` gives one's comments. */
    listProblems: { request: components["schemas"]["ListProblems"]; response: components["schemas"]["Problems"] };
    /** Editors. Renames, closes or reopens a problem. A merge returns the other one, and can be repeated if it is cut short. */
    updateProblem: { request: components["schemas"]["UpdateProblem"]; response: components["schemas"]["Problem"] };
    /** Editors. Proposes edits, tries them on the cases, revises them and checks the best, in the background and within a budget of calls to the agent. It applies nothing. While one is under way, this returns that one. */
    startImprovement: { request: components["schemas"]["StartImprovement"]; response: components["schemas"]["StartedImprovement"] };
    /** Editors. The progress of the last improvement that was started, with each attempt's pass rate. */
    getImprovement: { request: components["schemas"]["InProject"]; response: components["schemas"]["ImprovementView"] };
    /** Editors. Starts no more calls, and keeps the best attempt so far as a set that has not been checked. */
    cancelImprovement: { request: components["schemas"]["ProjectChange"]; response: components["schemas"]["ImprovementView"] };
    /** Editors. For an improvement whose `runner` is `external`: what the agent must answer now. */
    listTrials: { request: components["schemas"]["InProject"]; response: components["schemas"]["TrialCalls"] };
    /** Editors. Gives the agent's reply to one waiting trial, and leaves any other as it is. Send a `requestId`, or a repeat could count the same reply twice. */
    answerTrial: { request: components["schemas"]["AnswerTrial"]; response: components["schemas"]["ImprovementView"] };
    /** Editors. Answers each case on a baseline and on a candidate, in the background, and grades the replies. */
    startRun: { request: components["schemas"]["StartRun"]; response: components["schemas"]["StartedRun"] };
    /** Editors. Newest first, without their cases. */
    listRuns: { request: components["schemas"]["ListRuns"]; response: components["schemas"]["Runs"] };
    /** Editors. A run's progress, with each case's verdict so far. */
    getRun: { request: components["schemas"]["GetRun"]; response: components["schemas"]["RunDetails"] };
    /** Editors. Starts no more calls, keeps the results so far, and refunds the rest. An ended run stays as it is. */
    cancelRun: { request: components["schemas"]["RunChange"]; response: components["schemas"]["RunView"] };
    /** Editors. Each case with both prompts' replies. For an external runner, a waiting one has what to answer. */
    listRunCases: { request: components["schemas"]["ListRunCases"]; response: components["schemas"]["RunCases"] };
    /** Editors. For a run whose `runner` is `external`. Adds fresh replies to a case that has `repliesWanted`, and leaves any other as it is. Send a `requestId`, or a repeat would count the same replies twice. */
    answerRunCase: { request: components["schemas"]["AnswerRunCase"]; response: components["schemas"]["RunCases"] };
    /** Editors. Grades one reply by hand. That holds in every run that has the reply, and the judge learns from it. */
    correctGrade: { request: components["schemas"]["CorrectGrade"]; response: components["schemas"]["RunCases"] };
    /** Editors. How one case did in each run that had it, newest first. */
    listCaseResults: { request: components["schemas"]["ListCaseResults"]; response: components["schemas"]["CaseResults"] };
    /** Editors. The version that each label is on. */
    listLabels: { request: components["schemas"]["InProject"]; response: components["schemas"]["Labels"] };
    /** Editors, or only the owner for one of the `protectedLabels`. Puts a label on a version, which is then kept. With `percent` the label keeps its version, and that share of users get the new one. Without, any rollout is over. */
    setLabel: { request: components["schemas"]["SetLabel"]; response: components["schemas"]["Labels"] };
    /** Editors, or only the owner for one of the `protectedLabels`. The label's history stays. */
    deleteLabel: { request: components["schemas"]["LabelChange"]; response: components["schemas"]["Labels"] };
    /** Editors. Every move of every label, or of one, newest first. */
    listLabelMoves: { request: components["schemas"]["ListLabelMoves"]; response: components["schemas"]["LabelMoves"] };
    /** Editors. The config, with only the rules that were written for it. */
    getConfig: { request: components["schemas"]["InProject"]; response: components["schemas"]["ConfigView"] };
    /** Editors. Replaces the whole config: whatever is left out, rules included, is deleted. */
    setConfig: { request: components["schemas"]["ChangeConfig"]; response: components["schemas"]["ConfigView"] };
    /** Editors. Changes only the fields that are named. `null` clears one. */
    updateConfig: { request: components["schemas"]["ChangeConfig"]; response: components["schemas"]["ConfigView"] };
    /** Anyone who may chat. With `setId` (editors only) it talks to the profile as that set would leave it. */
    createSession: { request: components["schemas"]["SessionFields"]; response: components["schemas"]["SessionView"] };
    /** Anyone who may chat. Newest first. Editors get everyone's, and others their own. */
    listSessions: { request: components["schemas"]["ListSessions"]; response: components["schemas"]["Sessions"] };
    /** Editors, or the session's user. */
    getSession: { request: components["schemas"]["InSession"]; response: components["schemas"]["SessionView"] };
    /** Editors, or the session's user. Changes only the fields that are named. `null` clears one. */
    updateSession: { request: components["schemas"]["UpdateSession"]; response: components["schemas"]["SessionView"] };
    /** Editors, or the session's user. Its messages go with it. Comments keep their copy of an exchange. */
    deleteSession: { request: components["schemas"]["SessionChange"]; response: components["schemas"]["Done"] };
    /** Editors, or the session's user. With `Accept: text/event-stream` the reply comes in pieces. */
    sendMessage: { request: components["schemas"]["SendMessage"]; response: components["schemas"]["ChatMessage"] };
    /** Editors, or the session's user. Each message is one whole turn. */
    listMessages: { request: components["schemas"]["ListMessages"]; response: components["schemas"]["Messages"] };
    /** Whoever sent the turn. Ends the one with this `requestId`, even if it has yet to arrive. */
    stopMessage: { request: components["schemas"]["StopMessage"]; response: components["schemas"]["Stopped"] };
    /** Editors. Exactly the messages that sending `text` would give the model, each with its source. */
    previewMessages: { request: components["schemas"]["PreviewMessages"]; response: components["schemas"]["Preview"] };
    /** Starts a document at revision 1. With an `externalId` that the caller has used before, returns that one. */
    createDocument: { request: components["schemas"]["CreateDocument"]; response: components["schemas"]["DocumentView"] };
    /** The caller's documents, newest first, without their text. */
    listDocuments: { request: components["schemas"]["PageRequest"]; response: components["schemas"]["Documents"] };
    /** The text, and the pending suggestions at their current offsets. */
    getDocument: { request: components["schemas"]["InDocument"]; response: components["schemas"]["DocumentView"] };
    /** Changes what it names. Areas, conflicts and pending suggestions follow their text. */
    saveDocument: { request: components["schemas"]["SaveDocument"]; response: components["schemas"]["DocumentView"] };
    /** Deletes the document with its suggestions and areas. */
    deleteDocument: { request: components["schemas"]["DocumentChange"]; response: components["schemas"]["Done"] };
    /** Saves `text` if it is given, and refreshes the suggestions. Only changed paragraphs go to the model. */
    analyze: { request: components["schemas"]["Analyze"]; response: components["schemas"]["Analysis"] };
    /** Puts the suggestion in, or only records it if the client already has. A refusal saves nothing. */
    acceptSuggestion: { request: components["schemas"]["AcceptSuggestion"]; response: components["schemas"]["Accepted"] };
    /** Removes the suggestion, and keeps it from coming back on that text. */
    dismissSuggestion: { request: components["schemas"]["DismissSuggestion"]; response: components["schemas"]["Suggestions"] };
    /** The areas at their current offsets, in the order of the text. */
    listModifiedAreas: { request: components["schemas"]["ListAreas"]; response: components["schemas"]["ModifiedAreas"] };
    /** Opens an area to suggestions again at once. Returns the areas that remain. */
    releaseArea: { request: components["schemas"]["ReleaseArea"]; response: components["schemas"]["ModifiedAreas"] };
    /** The dismissals that hold, at their current offsets, in the order of the text. */
    listDismissals: { request: components["schemas"]["ListAreas"]; response: components["schemas"]["Dismissals"] };
    /** Lets the next analysis offer a dismissed suggestion again. Returns the dismissals that remain. */
    releaseDismissal: { request: components["schemas"]["ReleaseDismissal"]; response: components["schemas"]["Dismissals"] };
    /** The caller's own options, which stand between the app's and each document's. */
    getWritingDefaults: { request: components["schemas"]["Input"]; response: components["schemas"]["WritingDefaults"] };
    /** Replaces all of the caller's own options. */
    setWritingDefaults: { request: components["schemas"]["SetWritingDefaults"]; response: components["schemas"]["WritingDefaults"] };
    /** The limits on each type of suggestion, and where suggestions come from. */
    getPolicy: { request: components["schemas"]["Input"]; response: components["schemas"]["PolicyView"] };
    /** The `stetAdmin` claim. */
    getSystemRules: { request: components["schemas"]["Input"]; response: components["schemas"]["SystemRules"] };
    /** The `stetAdmin` claim. Replaces all of the rules. */
    setSystemRules: { request: components["schemas"]["SetSystemRules"]; response: components["schemas"]["SystemRules"] };
    /** The options under every user's. */
    getAppWritingDefaults: { request: components["schemas"]["Input"]; response: components["schemas"]["WritingDefaults"] };
    /** Replaces all of the app's options. */
    setAppWritingDefaults: { request: components["schemas"]["SetWritingDefaults"]; response: components["schemas"]["WritingDefaults"] };
    /** The caller's allowances and, with the `stetAdmin` claim, the deployment's model calls and tokens by day. */
    getUsage: { request: components["schemas"]["GetUsage"]; response: components["schemas"]["UsageReport"] };
    /** The user themselves (`me`), or the `stetAdmin` claim. Deletes their projects, memberships, sessions, comments, documents and writing defaults. It can be repeated if it is interrupted. The Firebase Auth account is not touched. */
    deleteUserData: { request: components["schemas"]["DeleteUserData"]; response: components["schemas"]["Removed"] };
}
export type paths = Record<string, never>;
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /** AcceptSuggestion */
        AcceptSuggestion: {
            /** @default null */
            requestId?: string | null;
            documentId: string;
            /**
             * @description The whole text, which is saved first.
             * @default null
             */
            text?: string | null;
            /**
             * @description Refuse as `stale` unless this is the stored revision.
             * @default null
             */
            expectedRevision?: number | null;
            suggestionId: string;
            /**
             * @description One of the suggestion's `alternatives`, to accept that.
             * @default null
             */
            suggestedText?: string | null;
        };
        /** Accepted */
        Accepted: {
            revision: number;
            suggestions: components["schemas"]["Suggestion"][];
            text: string;
        };
        /** AddComment */
        AddComment: {
            /** @default null */
            requestId?: string | null;
            projectId: string;
            /**
             * @description Needed unless there is a `rating`.
             * @default
             */
            text?: string;
            /** @default null */
            rating?: ("up" | "down") | null;
            /** @default null */
            exchange?: components["schemas"]["Exchange"] | null;
            /** @default null */
            conversation?: components["schemas"]["Conversation"] | null;
            /**
             * @description The reply meant, from 0. Default: the one that triage finds, and until then the last.
             * @default null
             */
            messageIndex?: number | null;
            /**
             * @description The version that gave the reply.
             * @default null
             */
            profileVersion?: number | null;
            /**
             * @description The text that was its system prompt. Default: the first.
             * @default null
             */
            promptName?: string | null;
            /**
             * @description Your own id. Sending it again adds nothing, and another text or rating updates it.
             * @default null
             */
            externalId?: string | null;
            /**
             * @description Whose conversation it is, by your app's own id.
             * @default null
             */
            userId?: string | null;
            /** @default null */
            sessionId?: string | null;
            /** @default null */
            messageId?: string | null;
        };
        /** AddMember */
        AddMember: {
            /** @default null */
            requestId?: string | null;
            projectId: string;
            /** @default null */
            email?: string | null;
            /** @default null */
            uid?: string | null;
            /** @enum {string} */
            role: "editor" | "tester";
        };
        /**
         * AgentCall
         * @description As JSON, this is what the user's own agent reads.
         */
        AgentCall: {
            prompt: string;
            messages: {
                [key: string]: unknown;
            }[];
            tools: {
                [key: string]: unknown;
            }[];
            variables: {
                [key: string]: unknown;
            };
            texts: {
                [key: string]: string;
            };
        };
        /** Analysis */
        Analysis: {
            revision: number;
            suggestions: components["schemas"]["Suggestion"][];
            filteredCount: number;
            /** @description How many were withheld, by reason. */
            filtered: {
                [key: string]: number;
            };
            /** @description How many paragraphs were not checked, by reason. */
            skipped: {
                [key: string]: number;
            };
            /** @description Where those are: the first 100 for each reason. Empty in the answer to a repeat. */
            skippedRanges: components["schemas"]["SkippedRange"][];
            /** @enum {string} */
            engine: "model" | "offline" | "candidates";
        };
        /** AnalysisSummary */
        AnalysisSummary: {
            overview: string;
            /** @default [] */
            feedbackThemes: string[];
            /** @enum {string} */
            configAlignment: "good" | "needs_update" | "partial";
            /** @default null */
            noChangeReason: string | null;
        };
        /** Analyze */
        Analyze: {
            /** @default null */
            requestId?: string | null;
            documentId: string;
            /**
             * @description The whole text, which is saved first.
             * @default null
             */
            text?: string | null;
            /**
             * @description Refuse as `stale` unless this is the stored revision.
             * @default null
             */
            expectedRevision?: number | null;
            /**
             * @description The caller's own suggestions, to be used in place of a model's.
             * @default null
             */
            candidates?: components["schemas"]["CandidateInput"][] | null;
            /**
             * @description Parts of the text that this analysis treats as protected.
             * @default []
             */
            ignoreRanges?: components["schemas"]["Range"][];
        };
        /** AnswerRunCase */
        AnswerRunCase: {
            /** @default null */
            requestId?: string | null;
            projectId: string;
            runId: string;
            commentId: string;
            /**
             * @description Text, or an assistant message, or a list of them with one for each of `repliesWanted`.
             * @default null
             */
            baseline?: (string | {
                [key: string]: unknown;
            })[] | string | {
                [key: string]: unknown;
            } | null;
            /**
             * @description Text, or an assistant message, or a list of them with one for each of `repliesWanted`.
             * @default null
             */
            candidate?: (string | {
                [key: string]: unknown;
            })[] | string | {
                [key: string]: unknown;
            } | null;
            /**
             * @description In place of replies: why the program gave none.
             * @default null
             */
            error?: string | null;
        };
        /** AnswerTrial */
        AnswerTrial: {
            /** @default null */
            requestId?: string | null;
            projectId: string;
            commentId: string;
            attempt: number;
            /**
             * @description Text, or an assistant message.
             * @default null
             */
            reply?: string | {
                [key: string]: unknown;
            } | null;
            /**
             * @description In place of a reply: why the program gave none.
             * @default null
             */
            error?: string | null;
        };
        /** Applied */
        Applied: {
            /** @default true */
            success: boolean;
            profile: components["schemas"]["ProfileTexts"];
            version: components["schemas"]["NewVersion"];
            /** @description Whether the version before this one is still kept. */
            rollbackAvailable: boolean;
            appliedCount: number;
        };
        /** ApplyAll */
        ApplyAll: {
            /** @default null */
            requestId?: string | null;
            projectId: string;
            setId: string;
            /** @default null */
            recommendationIds?: string[] | null;
            /**
             * @description Why, for the list of versions.
             * @default null
             */
            note?: string | null;
        };
        /** Arm */
        Arm: {
            version: number;
            up: number;
            down: number;
            /** @description Of thumbs-up, from 0 to 1. Null until there is a rating. */
            share: number | null;
            /** @description With `high`, the share's 95% interval. */
            low: number;
            high: number;
        };
        /** AttemptView */
        AttemptView: {
            /** @description From 1. */
            number: number;
            /**
             * @description What the model said that its edits do.
             * @default
             */
            overview: string;
            /** @default 0 */
            edits: number;
            /**
             * @description Of all the texts, with these edits.
             * @default 0
             */
            promptBytes: number;
            /**
             * @description Cases so far. With many cases, each attempt gets a sample of its own.
             * @default 0
             */
            tried: number;
            /** @default 0 */
            passed: number;
            /**
             * @description It was clearly behind after a few cases.
             * @default false
             */
            isDropped: boolean;
            /** @default false */
            breaksPinned: boolean;
        };
        /** Blame */
        Blame: {
            version: number;
            /** @description They cover each text, in order. An empty one is a removal. */
            spans: components["schemas"]["BlameSpan"][];
        };
        /** BlameSpan */
        BlameSpan: {
            section: string;
            /** @description In the section's text, in UTF-16. */
            start: number;
            end: number;
            version: number;
            createdBy: string;
            /**
             * @description If they are a member whose address is known.
             * @default null
             */
            createdByEmail: string | null;
            /** Format: date-time */
            createdAt: string;
            /** @default null */
            recommendationId: string | null;
            /** @default null */
            setId: string | null;
            /** @default [] */
            commentIds: string[];
            /**
             * @description Why the edit was proposed, if it said.
             * @default null
             */
            rationale: string | null;
            /**
             * @description The words that the edit took out here. The span may then be empty.
             * @default null
             */
            removed: string | null;
        };
        /** CandidateInput */
        CandidateInput: {
            /** @enum {string} */
            type: "spelling" | "grammar" | "clarity" | "engagement";
            originalText: string;
            suggestedText: string;
            /** @default [] */
            alternatives?: string[];
            /** @default  */
            explanation?: string;
            /** @default 1 */
            confidence?: number;
            /**
             * @description Tells repeats of `originalText` apart.
             * @default null
             */
            start?: number | null;
        };
        /** CaseResult */
        CaseResult: {
            commentId: string;
            baseline: components["schemas"]["Side"];
            candidate: components["schemas"]["Side"];
            /**
             * @description The reason, such as `modelTimeout`, of an `error` verdict.
             * @default null
             */
            error: string | null;
            /** @default  */
            why: string;
            runId: string;
            /**
             * @description Null until the case is finished.
             * @default null
             */
            verdict: ("fixed" | "stillFails" | "stillPasses" | "regressed" | "inconclusive" | "error") | null;
            baselinePrompt: components["schemas"]["Tested"];
            candidatePrompt: components["schemas"]["Tested"];
            /** Format: date-time */
            createdAt: string;
        };
        /** CaseResults */
        CaseResults: {
            /** @default null */
            nextPageToken: string | null;
            results: components["schemas"]["CaseResult"][];
        };
        /** CaseRow */
        CaseRow: {
            commentId: string;
            /**
             * @description Why the run has it.
             * @enum {string}
             */
            source: "set" | "problem" | "pinned" | "addressed" | "thumbsUp";
            /** @default false */
            pinned: boolean;
            /**
             * @description One of the set's edits names this comment.
             * @default false
             */
            askedForEdit: boolean;
            /**
             * @description It was kept from the model that wrote the edits.
             * @default false
             */
            unseen: boolean;
            /**
             * @description Null while the case needs replies. Until the run ends, it may be asked again.
             * @default null
             */
            verdict: ("fixed" | "stillFails" | "stillPasses" | "regressed" | "inconclusive" | "error") | null;
            /**
             * @description How many more replies it needs now from each side.
             * @default 0
             */
            repliesWanted: number;
            /**
             * @description A letter for each reply: `p`ass, `f`ail or `u`nclear.
             * @default
             */
            baselineGrades: string;
            /** @default  */
            candidateGrades: string;
            /**
             * @description One side's replies are not all the same bytes.
             * @default false
             */
            repliesVary: boolean;
        };
        /** ChangeConfig */
        ChangeConfig: {
            /** @default null */
            requestId?: string | null;
            projectId: string;
            /** @default [] */
            behaviorRules?: string[];
            /** @default null */
            age?: number | null;
            /** @default null */
            gender?: string | null;
            /** @default null */
            personality?: string | null;
            /** @default null */
            sentiment?: string | null;
            /** @default [] */
            interests?: string[];
            /** @default null */
            responseLength?: ("short" | "standard" | "long" | "adapt") | null;
            /** @default null */
            availability?: string | null;
            /**
             * @default general
             * @enum {string}
             */
            agentType?: "general" | "languageAssistant";
            /** @default null */
            language?: string | null;
            /** @default null */
            translationLanguage?: string | null;
            /** @default null */
            systemPrompt?: string | null;
            /** @default null */
            model?: string | null;
            /** @default null */
            temperature?: number | null;
            /** @default null */
            maxTokens?: number | null;
            /** @default null */
            messageLayout?: ("separate" | "merged") | null;
            /** @default [] */
            overridable?: ("behaviorRules" | "age" | "gender" | "personality" | "sentiment" | "interests" | "responseLength" | "availability" | "agentType" | "language" | "translationLanguage")[];
            /**
             * @description The change is `stale` unless the config is at this one.
             * @default null
             */
            expectedRevision?: number | null;
            /**
             * @description Ignored, so that a config can be sent back as it was read.
             * @default null
             */
            revision?: number | null;
        };
        /**
         * ChatMessage
         * @description One whole turn.
         */
        ChatMessage: {
            messageId: string;
            turn: number;
            text: string;
            reply: string;
            /** @default null */
            words: components["schemas"]["Word"][] | null;
            profileVersion: number;
            /**
             * @description How many edits of the session's set were tried out on that version.
             * @default 0
             */
            pendingEdits: number;
            usage: components["schemas"]["Usage"];
            /** Format: date-time */
            createdAt: string;
        };
        /** ClosedComments */
        ClosedComments: {
            /** @description The set's comments that needed no edit and are now closed. */
            commentIds: string[];
        };
        /** Comment */
        Comment: {
            commentId: string;
            /** @description Empty for a rating alone. */
            text: string;
            /**
             * @default open
             * @enum {string}
             */
            status: "open" | "addressed" | "closed";
            ownerId: string;
            /**
             * @description False for a guest, an app's user, or a key that may only comment.
             * @default true
             */
            byMember: boolean;
            /** @default null */
            rating: ("up" | "down") | null;
            /** @default null */
            profileVersion: number | null;
            /** @default null */
            promptName: string | null;
            /** @default null */
            externalId: string | null;
            /** @default null */
            userId: string | null;
            /** @default null */
            sessionId: string | null;
            /** @default null */
            messageId: string | null;
            /**
             * @description Of a logged conversation, only how each side starts.
             * @default null
             */
            exchange: components["schemas"]["Exchange"] | null;
            /**
             * @description Where the reply meant is in the conversation.
             * @default null
             */
            messageIndex: number | null;
            /**
             * @description A person named that reply, so triage will not change it.
             * @default null
             */
            isReplyChosen: boolean | null;
            /**
             * @description Only editors get it, since it may quote the prompt.
             * @default null
             */
            diagnosis: components["schemas"]["Diagnosis"] | null;
            /** @default null */
            diagnosedAt: string | null;
            /** @default null */
            problemId: string | null;
            /**
             * @description The size of the conversation that getComment gives, or 0.
             * @default 0
             */
            conversationBytes: number;
            /**
             * @description Every run has this case, whatever its status.
             * @default false
             */
            pinned: boolean;
            /**
             * @description Grades the case's replies in place of the judge.
             * @default null
             */
            expect: components["schemas"]["Expect-Output"] | null;
            /** Format: date-time */
            createdAt: string;
        };
        /** CommentChange */
        CommentChange: {
            /** @default null */
            requestId?: string | null;
            projectId: string;
            commentId: string;
        };
        /** CommentDetails */
        CommentDetails: {
            commentId: string;
            /** @description Empty for a rating alone. */
            text: string;
            /**
             * @default open
             * @enum {string}
             */
            status: "open" | "addressed" | "closed";
            ownerId: string;
            /**
             * @description False for a guest, an app's user, or a key that may only comment.
             * @default true
             */
            byMember: boolean;
            /** @default null */
            rating: ("up" | "down") | null;
            /** @default null */
            profileVersion: number | null;
            /** @default null */
            promptName: string | null;
            /** @default null */
            externalId: string | null;
            /** @default null */
            userId: string | null;
            /** @default null */
            sessionId: string | null;
            /** @default null */
            messageId: string | null;
            /**
             * @description Of a logged conversation, only how each side starts.
             * @default null
             */
            exchange: components["schemas"]["Exchange"] | null;
            /**
             * @description Where the reply meant is in the conversation.
             * @default null
             */
            messageIndex: number | null;
            /**
             * @description A person named that reply, so triage will not change it.
             * @default null
             */
            isReplyChosen: boolean | null;
            /**
             * @description Only editors get it, since it may quote the prompt.
             * @default null
             */
            diagnosis: components["schemas"]["Diagnosis"] | null;
            /** @default null */
            diagnosedAt: string | null;
            /** @default null */
            problemId: string | null;
            /**
             * @description The size of the conversation that getComment gives, or 0.
             * @default 0
             */
            conversationBytes: number;
            /**
             * @description Every run has this case, whatever its status.
             * @default false
             */
            pinned: boolean;
            /**
             * @description Grades the case's replies in place of the judge.
             * @default null
             */
            expect: components["schemas"]["Expect-Output"] | null;
            /** Format: date-time */
            createdAt: string;
            /** @default null */
            conversation: components["schemas"]["StoredConversation"] | null;
        };
        /** CommentRow */
        CommentRow: {
            /** @description For `addComment`. */
            comment: {
                [key: string]: unknown;
            };
            /** @description For `addComment`, so that sending the row again adds nothing. */
            requestId: string;
            /** @description For `updateComment`: its pin, expectations or status. */
            afterwards: {
                [key: string]: unknown;
            } | null;
        };
        /** CommentRows */
        CommentRows: {
            rows: components["schemas"]["CommentRow"][];
            /** @description Rows that are left out, since the project has them. */
            existingCount: number;
            /** @description What else was left out. */
            notices: string[];
            /** @description Other fields that could be the `ratingField`. */
            ratingFields: string[];
        };
        /** Comments */
        Comments: {
            /** @default null */
            nextPageToken: string | null;
            comments: components["schemas"]["Comment"][];
        };
        /** ConfigView */
        ConfigView: {
            /** @default [] */
            behaviorRules: string[];
            /** @default null */
            age: number | null;
            /** @default null */
            gender: string | null;
            /** @default null */
            personality: string | null;
            /** @default null */
            sentiment: string | null;
            /** @default [] */
            interests: string[];
            /** @default null */
            responseLength: ("short" | "standard" | "long" | "adapt") | null;
            /** @default null */
            availability: string | null;
            /**
             * @default general
             * @enum {string}
             */
            agentType: "general" | "languageAssistant";
            /** @default null */
            language: string | null;
            /** @default null */
            translationLanguage: string | null;
            /** @default null */
            systemPrompt: string | null;
            /** @default null */
            model: string | null;
            /** @default null */
            temperature: number | null;
            /** @default null */
            maxTokens: number | null;
            /**
             * @description The project's choice, or else the deployment's.
             * @enum {string}
             */
            messageLayout: "separate" | "merged";
            /** @default [] */
            overridable: ("behaviorRules" | "age" | "gender" | "personality" | "sentiment" | "interests" | "responseLength" | "availability" | "agentType" | "language" | "translationLanguage")[];
            /** @description Rises by one whenever the config changes. */
            revision: number;
        };
        /** ConflictInput */
        ConflictInput: {
            start: number;
            end: number;
            id: string;
            /** @description The wording that is not in the text. */
            setAside: string;
        };
        /**
         * ConflictingPassage
         * @description Another passage, in any text, that an edit contradicts or repeats.
         */
        "ConflictingPassage-Input": {
            /**
             * @default contradicts
             * @enum {string}
             */
            kind?: "contradicts" | "repeats";
            /**
             * @description The name of the passage's text.
             * @default null
             */
            section?: string | null;
            quote: string;
        };
        /**
         * ConflictingPassage
         * @description Another passage, in any text, that an edit contradicts or repeats.
         */
        "ConflictingPassage-Output": {
            /**
             * @default contradicts
             * @enum {string}
             */
            kind: "contradicts" | "repeats";
            /**
             * @description The name of the passage's text.
             * @default null
             */
            section: string | null;
            quote: string;
        };
        /**
         * Conversation
         * @description Up to 200,000 bytes as JSON, once it is converted. A prompt beside the messages, in `system`, `instructions` or
         *     `systemInstruction`, becomes the first of them. Other fields are dropped.
         */
        Conversation: {
            /** @description In any vendor's format that Stet reads, with at least one from the assistant. */
            messages: {
                [key: string]: unknown;
            }[];
            /**
             * @description The tools that the agent was offered.
             * @default []
             */
            tools?: {
                [key: string]: unknown;
            }[];
            /**
             * @description What the prompt's `{{variables}}` were filled with.
             * @default {}
             */
            variables?: {
                [key: string]: unknown;
            };
        };
        /** CorrectGrade */
        CorrectGrade: {
            /** @default null */
            requestId?: string | null;
            projectId: string;
            runId: string;
            commentId: string;
            /** @enum {string} */
            side: "baseline" | "candidate";
            /** @enum {string} */
            grade: "pass" | "fail" | "unclear";
            /**
             * @description Why. The judge reads it.
             * @default
             */
            note?: string;
            /**
             * @description Which reply, from 0. Default: the first with the side's grade.
             * @default null
             */
            sample?: number | null;
        };
        /** CreateDocument */
        CreateDocument: {
            /** @default null */
            requestId?: string | null;
            /**
             * @description BCP 47, such as `en-GB` or `de`. Empty unsets it.
             * @default null
             */
            language?: string | null;
            /**
             * @description Words and phrases that are never flagged or changed.
             * @default null
             */
            dictionary?: string[] | null;
            /**
             * @description House rules for the model.
             * @default null
             */
            styleGuide?: string | null;
            /**
             * @description The types of suggestion wanted.
             * @default null
             */
            types?: ("spelling" | "grammar" | "clarity" | "engagement")[] | null;
            text: string;
            /** @default  */
            title?: string;
            /**
             * @description In `markdown`, code, math, tags and link targets get no suggestions.
             * @default text
             * @enum {string}
             */
            format?: "text" | "markdown";
            /**
             * @description Analyse after each pause in the editing.
             * @default false
             */
            autoAnalyze?: boolean;
            /**
             * @description The app's own id. Creating it again returns the same document, unchanged.
             * @default null
             */
            externalId?: string | null;
        };
        /** CreateKey */
        CreateKey: {
            /** @default null */
            requestId?: string | null;
            projectId: string;
            name: string;
            scopes: ("read" | "comment" | "edit")[];
        };
        /** CreateProject */
        CreateProject: {
            /** @default null */
            requestId?: string | null;
            /**
             * @description In one set. A verbatim profile takes `many`.
             * @default null
             */
            editsPerSection?: ("one" | "many") | null;
            /**
             * @description Besides version 1. By default 100 for a verbatim profile, or else `STET_MAX_VERSIONS`.
             * @default null
             */
            keepVersions?: number | null;
            name: string;
            /**
             * @description A `prompt` is kept `verbatim`, with no model call, unless `sections` has it sorted.
             * @default null
             */
            layout?: ("sections" | "verbatim") | null;
            /**
             * @description Kept verbatim, by relative path. The first is the system prompt.
             * @default null
             */
            texts?: {
                [key: string]: string;
            } | null;
            /** @default null */
            sections?: {
                [key: string]: string;
            } | null;
            /** @default null */
            prompt?: string | null;
            /** @default null */
            interview?: components["schemas"]["Interview"] | null;
            /**
             * @description For a verbatim profile: the saved state of `stet.Profile`, whose memory the project takes in.
             * @default null
             */
            state?: string | null;
        };
        /** CreatedKey */
        CreatedKey: {
            /** @description What the key makes is credited to `key:<keyId>`. */
            keyId: string;
            name: string;
            scopes: ("read" | "comment" | "edit")[];
            /** Format: date-time */
            createdAt: string;
            /**
             * @description Given only this once. Null in the answer to a repeated request.
             * @default null
             */
            secret: string | null;
        };
        /** CreatedProject */
        CreatedProject: {
            profile: components["schemas"]["ProfileTexts"];
            currentVersion: number;
            /** @enum {string} */
            profileSource: "interview" | "manual" | "feedback";
            /**
             * @description The newest version that was saved with `isPush`.
             * @default null
             */
            pushedVersion: number | null;
            projectId: string;
            /** @default null */
            notice: string | null;
        };
        /** Day */
        Day: {
            /** Format: date */
            day: string;
            calls: number;
            inputTokens: number;
            outputTokens: number;
        };
        /** DeleteComments */
        DeleteComments: {
            /** @default null */
            requestId?: string | null;
            projectId: string;
            userId: string;
        };
        /** DeleteUserData */
        DeleteUserData: {
            /** @default null */
            requestId?: string | null;
            userId: string;
        };
        /** DeletedComments */
        DeletedComments: {
            /** @default true */
            success: boolean;
            deletedCount: number;
        };
        /** Diagnosis */
        Diagnosis: {
            /**
             * @description The reply at fault. Null with no conversation.
             * @default null
             */
            messageIndex: number | null;
            /** @description What went wrong. */
            fault: string;
            /**
             * @description What that reply should have done. A run grades by it.
             * @default
             */
            expected: string;
            /**
             * @default unknown
             * @enum {string}
             */
            cause: "instructions" | "tool" | "user" | "unknown";
        };
        /** DiagnosisChange */
        DiagnosisChange: {
            /**
             * @description In the conversation that `getComment` gives.
             * @default null
             */
            messageIndex?: number | null;
            /** @default null */
            fault?: string | null;
            /** @default null */
            expected?: string | null;
            /** @default null */
            cause?: ("instructions" | "tool" | "user" | "unknown") | null;
        };
        /** DismissSuggestion */
        DismissSuggestion: {
            /** @default null */
            requestId?: string | null;
            documentId: string;
            suggestionId: string;
            /**
             * @description Also add the flagged word to the caller's dictionary.
             * @default false
             */
            addToDictionary?: boolean;
        };
        /**
         * Dismissal
         * @description A suggestion that stays away from the text between `start` and `end`. Long quotes are cut short.
         */
        Dismissal: {
            id: string;
            start: number;
            end: number;
            /** @description Null, as is `suggestedText`, if it was not recorded. */
            type: ("spelling" | "grammar" | "clarity" | "engagement") | null;
            originalText: string;
            suggestedText: string | null;
            /** Format: date-time */
            dismissedAt: string;
            /**
             * @description Null, since a dismissal lasts while its words stand.
             * @default null
             */
            expireAt: string | null;
        };
        /** Dismissals */
        Dismissals: {
            /** @default null */
            nextPageToken: string | null;
            revision: number;
            dismissals: components["schemas"]["Dismissal"][];
        };
        /** DocumentChange */
        DocumentChange: {
            /** @default null */
            requestId?: string | null;
            documentId: string;
        };
        /**
         * DocumentConflict
         * @description `setAside` is another wording of the text from `start` to `end`, at `revision`. Either may be empty.
         */
        DocumentConflict: {
            id: string;
            start: number;
            end: number;
            setAside: string;
            revision: number;
        };
        /** DocumentSummary */
        DocumentSummary: {
            documentId: string;
            /** @default  */
            title: string;
            revision: number;
            /**
             * @default text
             * @enum {string}
             */
            format: "text" | "markdown";
            /** @default false */
            autoAnalyze: boolean;
            /** @default null */
            externalId: string | null;
            /** Format: date-time */
            createdAt: string;
        };
        /** DocumentView */
        DocumentView: {
            documentId: string;
            /** @default  */
            title: string;
            revision: number;
            /**
             * @default text
             * @enum {string}
             */
            format: "text" | "markdown";
            /** @default false */
            autoAnalyze: boolean;
            /** @default null */
            externalId: string | null;
            /** Format: date-time */
            createdAt: string;
            /**
             * @description Empty if it is left to the defaults, or else detected.
             * @default
             */
            language: string;
            /** @default [] */
            dictionary: string[];
            /** @default  */
            styleGuide: string;
            /**
             * @description Null if it is left to the defaults, or else all.
             * @default null
             */
            types: ("spelling" | "grammar" | "clarity" | "engagement")[] | null;
            text: string;
            /** @description Those pending, at their offsets in this text. */
            suggestions: components["schemas"]["Suggestion"][];
            /** @description Those that nobody has resolved yet. */
            conflicts: components["schemas"]["DocumentConflict"][];
        };
        /** Documents */
        Documents: {
            /** @default null */
            nextPageToken: string | null;
            documents: components["schemas"]["DocumentSummary"][];
        };
        /** Done */
        Done: {
            /** @default true */
            success: boolean;
        };
        /** EditProfile */
        EditProfile: {
            /** @default null */
            requestId?: string | null;
            projectId: string;
            /** @description By name. `null` removes a verbatim text. */
            sections: {
                [key: string]: string | null;
            };
            /**
             * @description The save is `stale` unless the profile is at this one.
             * @default null
             */
            expectedVersion?: number | null;
            /**
             * @description The version that you edited. Changes since then are kept.
             * @default null
             */
            baseVersion?: number | null;
            /**
             * @description With `baseVersion`: whose words stand in a conflict, instead of the save being `stale`.
             * @default null
             */
            prefer?: ("yours" | "theirs") | null;
            /**
             * @description For a verbatim profile: the saved state of `stet.Profile`, whose memory the project takes in.
             * @default null
             */
            state?: string | null;
            /**
             * @description The texts come from files in git, as with `stet push`.
             * @default false
             */
            isPush?: boolean;
            /**
             * @description Why, for the list of versions.
             * @default null
             */
            note?: string | null;
        };
        /** Error */
        Error: {
            status: string;
            message: string;
            details: components["schemas"]["ErrorDetails"];
        };
        /** ErrorDetails */
        ErrorDetails: {
            reason: string;
        } & {
            [key: string]: unknown;
        };
        /** ErrorResponse */
        ErrorResponse: {
            error: components["schemas"]["Error"];
        };
        /** Exchange */
        Exchange: {
            user: string;
            assistant: string;
        };
        /**
         * Expect
         * @description Phrases are looked for in the reply and in its tool calls' arguments, as whole words and numbers.
         *
         *     They are masked as the conversation is, and a stand-in also matches the value that it stands for.
         */
        "Expect-Input": {
            /** @default [] */
            contains?: string[];
            /** @default [] */
            notContains?: string[];
            /**
             * @description The name of a tool.
             * @default null
             */
            callsTool?: string | null;
            /** @default false */
            callsNoTool?: boolean;
        };
        /**
         * Expect
         * @description Phrases are looked for in the reply and in its tool calls' arguments, as whole words and numbers.
         *
         *     They are masked as the conversation is, and a stand-in also matches the value that it stands for.
         */
        "Expect-Output": {
            /** @default [] */
            contains: string[];
            /** @default [] */
            notContains: string[];
            /**
             * @description The name of a tool.
             * @default null
             */
            callsTool: string | null;
            /** @default false */
            callsNoTool: boolean;
        };
        /** ExportPage */
        ExportPage: {
            /** @default null */
            nextPageToken: string | null;
            schemaVersion: number;
            documents: components["schemas"]["ExportedDocument"][];
        };
        /** ExportProject */
        ExportProject: {
            projectId: string;
            /** @default null */
            pageToken?: string | null;
        };
        /** ExportedDocument */
        ExportedDocument: {
            /** @description `project`, `profile`, or a path below one of them. */
            path: string;
            /** @description For `importProject`. Its fields are the server's own. */
            data: {
                [key: string]: unknown;
            };
        };
        /** Generate */
        Generate: {
            /** @default null */
            requestId?: string | null;
            projectId: string;
            /**
             * @default feedback
             * @enum {string}
             */
            purpose?: "feedback" | "tidy";
            /**
             * @description For `tidy`: the most agent calls. The set's `tidy.budget` is less if the allowance is.
             * @default null
             */
            budget?: number | null;
            /** @default null */
            sessionId?: string | null;
            /** @default null */
            proposals?: components["schemas"]["Proposal"][] | null;
            /**
             * @description Check `proposals`, or say what `tidy` may cost, and store nothing.
             * @default false
             */
            dryRun?: boolean;
            /**
             * @description A set to replace: its undecided edits become `superseded`.
             * @default null
             */
            supersedes?: string | null;
            /**
             * @description A run of that set. The model revises it, seeing the failed cases.
             * @default null
             */
            runId?: string | null;
        };
        /** GetComment */
        GetComment: {
            projectId: string;
            commentId: string;
            /**
             * @description Converts a conversation that an earlier release stored as it came, as a new one would be.
             * @default false
             */
            converted?: boolean;
        };
        /** GetPrompt */
        GetPrompt: {
            projectId: string;
            /**
             * @description Default: `latest`.
             * @default null
             */
            label?: string | null;
            /** @default null */
            version?: number | null;
            /**
             * @description Of the text wanted. Default: the first.
             * @default null
             */
            name?: string | null;
            /**
             * @description Chooses the arm of the label's rollout. Without it, you get the label's own version.
             * @default null
             */
            userId?: string | null;
        };
        /** GetRun */
        GetRun: {
            projectId: string;
            runId: string;
        };
        /** GetSet */
        GetSet: {
            projectId: string;
            setId: string;
        };
        /** GetStats */
        GetStats: {
            projectId: string;
            /** @default 20 */
            limit?: number;
            /** @default null */
            pageToken?: string | null;
        };
        /** GetUsage */
        GetUsage: {
            /** @default 7 */
            days?: number;
        };
        /** GetVersion */
        GetVersion: {
            projectId: string;
            version: number;
        };
        /** ImportProgress */
        ImportProgress: {
            /** @description The documents that have been taken. The next page starts here. */
            imported: number;
            /**
             * @description Null until all have been taken.
             * @default null
             */
            projectId: string | null;
        };
        /** ImportProject */
        ImportProject: {
            /** @description The same for each page of one import. */
            requestId: string;
            /** @description As the export gave it. */
            schemaVersion: number;
            /** @description The number of documents in the whole export. */
            total: number;
            /**
             * @description The number that come before this page. It must equal `imported`.
             * @default 0
             */
            start?: number;
            /**
             * @description Up to 500 documents as JSON Lines, compressed with gzip and then written in base64.
             * @default null
             */
            gzip?: string | null;
        };
        /** ImprovementView */
        ImprovementView: {
            /**
             * @default running
             * @enum {string}
             */
            status: "running" | "done" | "cancelled";
            /**
             * @description Why it was `cancelled` before it finished.
             * @default null
             */
            stopReason: ("cancelled" | "dailyCap" | "stalled" | "queueUnavailable" | "modelAuth" | "modelQuota" | "modelFailed") | null;
            /** @default null */
            stopMessage: string | null;
            /** @description The model calls that it expects to make. */
            plannedCalls: number;
            cost: components["schemas"]["JobCost"];
            createdBy: string;
            /** Format: date-time */
            createdAt: string;
            /** @default null */
            endedAt: string | null;
            /** @description The most calls to the agent, for trying and the final check together. */
            budget: number;
            /**
             * @description Calls to the agent so far, before the final check.
             * @default 0
             */
            tryingCalls: number;
            /**
             * @description The budget and the cases, in a sentence or two.
             * @default
             */
            plan: string;
            /** @default [] */
            attempts: components["schemas"]["AttemptView"][];
            /**
             * @description The number of the one whose edits are presented.
             * @default null
             */
            chosenAttempt: number | null;
            /**
             * @description Its final check says so, and it breaks no pinned case.
             * @default false
             */
            isBetter: boolean;
            /**
             * @description What came of it, in a few sentences. Empty until it has ended.
             * @default
             */
            summary: string;
            improvementId: string;
            /** @enum {string} */
            runner: "stet" | "external";
            /**
             * @description The replies that it needs now. None while the model writes.
             * @default []
             */
            waiting: components["schemas"]["WaitingTrial"][];
            /**
             * @description The best attempt's edits, once trying has ended.
             * @default null
             */
            setId: string | null;
            /**
             * @description The final check, once it has begun.
             * @default null
             */
            runId: string | null;
        };
        /** InDocument */
        InDocument: {
            documentId: string;
        };
        /** InProject */
        InProject: {
            projectId: string;
        };
        /** InSession */
        InSession: {
            projectId: string;
            sessionId: string;
        };
        /**
         * Input
         * @description What a caller sends. An unknown field is refused by name.
         */
        Input: Record<string, never>;
        /** Interview */
        Interview: {
            /** @default  */
            audience?: string;
            /** @default  */
            purpose?: string;
            /** @default  */
            tone?: string;
            /** @default  */
            emphasis?: string;
            /** @default  */
            questions?: string;
        };
        /** JobCost */
        JobCost: {
            /** @default 0 */
            inputTokens: number;
            /** @default 0 */
            outputTokens: number;
            /** @default 0 */
            totalTokens: number;
            /** @default 0 */
            modelCalls: number;
        };
        /** JudgeTally */
        JudgeTally: {
            confirmed: number;
            overruled: number;
        };
        /** Key */
        Key: {
            /** @description What the key makes is credited to `key:<keyId>`. */
            keyId: string;
            name: string;
            scopes: ("read" | "comment" | "edit")[];
            /** Format: date-time */
            createdAt: string;
        };
        /** Keys */
        Keys: {
            /** @default null */
            nextPageToken: string | null;
            keys: components["schemas"]["Key"][];
        };
        /** Label */
        Label: {
            label: string;
            version: number;
            /** @default null */
            rollout: components["schemas"]["Rollout"] | null;
            movedBy: string;
            /** Format: date-time */
            movedAt: string;
        };
        /** LabelChange */
        LabelChange: {
            /** @default null */
            requestId?: string | null;
            projectId: string;
            label: string;
            /**
             * @description The change is `stale` unless the label is on this version. 0 expects no such label.
             * @default null
             */
            expectedVersion?: number | null;
            /**
             * @description The change is `stale` unless this version is being rolled out. 0 expects no rollout.
             * @default null
             */
            expectedRolloutVersion?: number | null;
            /** @default null */
            note?: string | null;
        };
        /** LabelMove */
        LabelMove: {
            label: string;
            /** @description Null if the label was deleted. */
            version: number | null;
            /** @description Null if the label was new. */
            previousVersion: number | null;
            /**
             * @description The label's rollout after this move.
             * @default null
             */
            rollout: components["schemas"]["RolloutShare"] | null;
            /** @default null */
            previousRollout: components["schemas"]["RolloutShare"] | null;
            /** @default null */
            note: string | null;
            /**
             * @description The owner moved a proven label to a text that was not proven.
             * @default false
             */
            forced: boolean;
            movedBy: string;
            /**
             * @description If they are still a member.
             * @default null
             */
            movedByEmail: string | null;
            /** Format: date-time */
            movedAt: string;
        };
        /** LabelMoves */
        LabelMoves: {
            /** @default null */
            nextPageToken: string | null;
            moves: components["schemas"]["LabelMove"][];
        };
        /** Labels */
        Labels: {
            /**
             * @description In alphabetical order.
             * @default []
             */
            labels: components["schemas"]["Label"][];
            /** @description The one that `latest` names. */
            currentVersion: number;
        };
        /** ListAreas */
        ListAreas: {
            documentId: string;
            /** @default 1000 */
            limit?: number;
            /** @default null */
            pageToken?: string | null;
        };
        /** ListCaseResults */
        ListCaseResults: {
            /**
             * @description At most 20 results come in a page.
             * @default 10
             */
            limit?: number;
            /** @default null */
            pageToken?: string | null;
            projectId: string;
            commentId: string;
        };
        /** ListComments */
        ListComments: {
            /** @default 50 */
            limit?: number;
            /** @default null */
            pageToken?: string | null;
            projectId: string;
            /** @default null */
            status?: ("open" | "addressed" | "closed") | null;
            /** @default null */
            userId?: string | null;
            /** @default null */
            problemId?: string | null;
        };
        /** ListLabelMoves */
        ListLabelMoves: {
            /** @default 50 */
            limit?: number;
            /** @default null */
            pageToken?: string | null;
            projectId: string;
            /** @default null */
            label?: string | null;
        };
        /** ListMessages */
        ListMessages: {
            /** @default 50 */
            limit?: number;
            /** @default null */
            pageToken?: string | null;
            projectId: string;
            sessionId: string;
            /**
             * @default oldestFirst
             * @enum {string}
             */
            order?: "oldestFirst" | "newestFirst";
        };
        /** ListProblems */
        ListProblems: {
            /** @default 50 */
            limit?: number;
            /** @default null */
            pageToken?: string | null;
            projectId: string;
            /** @default null */
            status?: ("open" | "addressed" | "recurred" | "closed") | null;
        };
        /** ListRunCases */
        ListRunCases: {
            projectId: string;
            runId: string;
            /** @default null */
            verdict?: ("fixed" | "stillFails" | "stillPasses" | "regressed" | "inconclusive" | "error") | null;
            /**
             * @description Only the cases that have `repliesWanted`.
             * @default false
             */
            waiting?: boolean;
            /**
             * @description At most 50 cases come in a page, and fewer if they are large.
             * @default 50
             */
            limit?: number;
            /** @default null */
            pageToken?: string | null;
        };
        /** ListRuns */
        ListRuns: {
            /** @default 50 */
            limit?: number;
            /** @default null */
            pageToken?: string | null;
            projectId: string;
            /** @default null */
            setId?: string | null;
        };
        /** ListSessions */
        ListSessions: {
            /** @default 50 */
            limit?: number;
            /** @default null */
            pageToken?: string | null;
            projectId: string;
            /**
             * @description Only the caller's own, which is all that a tester ever gets.
             * @default false
             */
            mine?: boolean;
        };
        /** ListSets */
        ListSets: {
            /**
             * @description At most 20 sets come in a page.
             * @default 10
             */
            limit?: number;
            /** @default null */
            pageToken?: string | null;
            projectId: string;
            /**
             * @description Only the sets that tidying made.
             * @default null
             */
            purpose?: "tidy" | null;
        };
        /** Member */
        Member: {
            memberId: string;
            /** @enum {string} */
            role: "owner" | "editor" | "tester" | "guest";
            /** @default null */
            uid: string | null;
            /** @default null */
            email: string | null;
            /**
             * @default active
             * @enum {string}
             */
            status: "active" | "invited";
        };
        /** Members */
        Members: {
            /** @default null */
            nextPageToken: string | null;
            members: components["schemas"]["Member"][];
        };
        /** Messages */
        Messages: {
            /** @default null */
            nextPageToken: string | null;
            messages: components["schemas"]["ChatMessage"][];
        };
        /** ModifiedArea */
        ModifiedArea: {
            id: string;
            start: number;
            end: number;
            type: string;
            iterationCount: number;
            /** Format: date-time */
            lastModifiedAt: string;
            /** Format: date-time */
            expireAt: string;
            suggestionIds: string[];
        };
        /** ModifiedAreas */
        ModifiedAreas: {
            /** @default null */
            nextPageToken: string | null;
            revision: number;
            areas: components["schemas"]["ModifiedArea"][];
        };
        /** NewVersion */
        NewVersion: {
            number: number;
            /** Format: date-time */
            createdAt: string;
        };
        /**
         * Outcome
         * @description What became of one comment that the model read.
         */
        Outcome: {
            commentId: string;
            /** @enum {string} */
            outcome: "edited" | "editRejected" | "alreadyCovered" | "noEditNeeded" | "notPromptProblem" | "needsDecision" | "unanswered";
            /** @default [] */
            recommendationIds: string[];
            /** @default  */
            why: string;
            /**
             * @description The model read only a part of its conversation, which has the end.
             * @default false
             */
            shortened: boolean;
        };
        /** PageRequest */
        PageRequest: {
            /** @default 50 */
            limit?: number;
            /** @default null */
            pageToken?: string | null;
        };
        /**
         * PassRates
         * @description Shares from 0 to 1, in which every case weighs the same. `unclear` is not a pass.
         */
        PassRates: {
            baseline: number;
            candidate: number;
            /** @description With `high`, bounds the candidate's rate less the baseline's. */
            low: number;
            high: number;
        };
        /**
         * Persona
         * @description The part of the config that a session may override.
         */
        Persona: {
            /** @default [] */
            behaviorRules?: string[];
            /** @default null */
            age?: number | null;
            /** @default null */
            gender?: string | null;
            /** @default null */
            personality?: string | null;
            /** @default null */
            sentiment?: string | null;
            /** @default [] */
            interests?: string[];
            /** @default null */
            responseLength?: ("short" | "standard" | "long" | "adapt") | null;
            /** @default null */
            availability?: string | null;
            /**
             * @default general
             * @enum {string}
             */
            agentType?: "general" | "languageAssistant";
            /** @default null */
            language?: string | null;
            /** @default null */
            translationLanguage?: string | null;
        };
        /** PolicyView */
        PolicyView: {
            /** @enum {string} */
            engine: "model" | "offline";
            spelling: components["schemas"]["TypeLimits"];
            grammar: components["schemas"]["TypeLimits"];
            clarity: components["schemas"]["TypeLimits"];
            engagement: components["schemas"]["TypeLimits"];
            profileMaxIterations: number;
            cleanupDays: number;
            maxPending: number;
            maxDocumentBytes: number;
            analysesPerHour: number;
        };
        /** Preview */
        Preview: {
            messages: components["schemas"]["SourcedMessage"][];
        };
        /** PreviewImport */
        PreviewImport: {
            projectId: string;
            /** @description The file's name. Its ending says whether it is JSON. */
            name: string;
            /** @description Its bytes, up to 8,000,000, compressed with gzip and then written in base64. */
            gzip: string;
            /**
             * @description The field or score that rates each row.
             * @default null
             */
            ratingField?: string | null;
        };
        /** PreviewMessages */
        PreviewMessages: {
            projectId: string;
            sessionId: string;
            text: string;
        };
        /**
         * Problem
         * @description One recurring fault that one change would mend.
         */
        Problem: {
            problemId: string;
            title: string;
            /**
             * @default open
             * @enum {string}
             */
            status: "open" | "addressed" | "recurred" | "closed";
            /** @default 0 */
            count: number;
            /**
             * @description By `profileVersion`, or under `unknown`.
             * @default {}
             */
            countsByVersion: {
                [key: string]: number;
            };
            /** Format: date-time */
            firstSeen: string;
            /** Format: date-time */
            lastSeen: string;
            /** @default null */
            addressedInVersion: number | null;
        };
        /** Problems */
        Problems: {
            /** @default null */
            nextPageToken: string | null;
            problems: components["schemas"]["Problem"][];
        };
        /** ProfileChanged */
        ProfileChanged: {
            /** @default true */
            success: boolean;
            profile: components["schemas"]["ProfileTexts"];
            version: components["schemas"]["NewVersion"];
            /** @description Whether the version before this one is still kept. */
            rollbackAvailable: boolean;
        };
        /** ProfileTexts */
        ProfileTexts: {
            /**
             * @default sections
             * @enum {string}
             */
            layout: "sections" | "verbatim";
            /**
             * @description The keys of `sections`, in order.
             * @default []
             */
            names: string[];
            sections: {
                [key: string]: components["schemas"]["Section"];
            };
        };
        /** ProfileView */
        ProfileView: {
            profile: components["schemas"]["ProfileTexts"];
            currentVersion: number;
            /** @enum {string} */
            profileSource: "interview" | "manual" | "feedback";
            /**
             * @description The newest version that was saved with `isPush`.
             * @default null
             */
            pushedVersion: number | null;
        };
        /** ProjectChange */
        ProjectChange: {
            /** @default null */
            requestId?: string | null;
            projectId: string;
        };
        /** ProjectDetails */
        ProjectDetails: {
            projectId: string;
            name: string;
            /** @enum {string} */
            chatAccess: "members" | "signedIn";
            /** @description What every signed-in user may do. `read` is by label only. */
            appAccess: ("read" | "comment")[];
            /** @enum {string} */
            layout: "sections" | "verbatim";
            /** @enum {string} */
            editsPerSection: "one" | "many";
            keepVersions: number;
            /** @description Guests chat with this label. Null: `production`, or else the newest. */
            chatLabel: string | null;
            /** @description Only the owner moves these. */
            protectedLabels: string[];
            /** @description These move only to a text whose last run had no regression or error. */
            provenLabels: string[];
            /** @description Comments are triaged as they arrive, on the owner's allowance. */
            autoTriage: boolean;
            /** @description What becomes a stand-in in a new comment, besides card numbers and keys. */
            mask: ("email" | "phone")[];
            /** @enum {string} */
            role: "owner" | "editor" | "tester" | "guest";
            /** Format: date-time */
            createdAt: string;
            /** @description The names that the profile, `systemPrompt` and the rules use. */
            variables: string[];
        };
        /** ProjectPage */
        ProjectPage: {
            /** @default 50 */
            limit?: number;
            /** @default null */
            pageToken?: string | null;
            projectId: string;
        };
        /**
         * ProjectView
         * @description What anyone who may use a project sees of it.
         */
        ProjectView: {
            projectId: string;
            name: string;
            /** @enum {string} */
            chatAccess: "members" | "signedIn";
            /** @description What every signed-in user may do. `read` is by label only. */
            appAccess: ("read" | "comment")[];
            /** @enum {string} */
            layout: "sections" | "verbatim";
            /** @enum {string} */
            editsPerSection: "one" | "many";
            keepVersions: number;
            /** @description Guests chat with this label. Null: `production`, or else the newest. */
            chatLabel: string | null;
            /** @description Only the owner moves these. */
            protectedLabels: string[];
            /** @description These move only to a text whose last run had no regression or error. */
            provenLabels: string[];
            /** @description Comments are triaged as they arrive, on the owner's allowance. */
            autoTriage: boolean;
            /** @description What becomes a stand-in in a new comment, besides card numbers and keys. */
            mask: ("email" | "phone")[];
            /** @enum {string} */
            role: "owner" | "editor" | "tester" | "guest";
            /** Format: date-time */
            createdAt: string;
        };
        /** Projects */
        Projects: {
            /** @default null */
            nextPageToken: string | null;
            projects: components["schemas"]["ProjectView"][];
        };
        /** PromptView */
        PromptView: {
            text: string;
            /** @description All of the version's texts, by name. */
            texts: {
                [key: string]: string;
            };
            /** @enum {string} */
            layout: "sections" | "verbatim";
            version: number;
            /**
             * @description The other arm, for a client that chooses by itself. Null if you give `userId` or `name`.
             * @default null
             */
            rollout: components["schemas"]["RolloutPrompt"] | null;
        };
        /**
         * Proposal
         * @description An edit to be checked. A recommendation may be sent back as it came; what the server filled in is ignored.
         */
        Proposal: {
            /** @enum {string} */
            type: "add" | "remove" | "modify" | "move";
            /**
             * @description The text's name. A verbatim profile finds it by the quote.
             * @default null
             */
            targetSection?: string | null;
            /** @default null */
            addedContent?: string | null;
            /**
             * @description For `add` and `move`: a quote from the line that it follows.
             * @default null
             */
            after?: string | null;
            /**
             * @description For `add` and `move`: it goes first, below any front matter. `after` is ignored.
             * @default false
             */
            atStart?: boolean;
            /** @default null */
            removedContent?: string | null;
            /** @default null */
            modifiedFrom?: string | null;
            /** @default null */
            modifiedTo?: string | null;
            /**
             * @description Whole sentences or lines, which stay in their text.
             * @default null
             */
            movedContent?: string | null;
            /**
             * @description The sentence around a repeated phrase.
             * @default null
             */
            sentence?: string | null;
            /**
             * @description Its string's label, or its heading.
             * @default null
             */
            heading?: string | null;
            /** @default [] */
            summaryBullets?: string[];
            /** @default  */
            rationale?: string;
            /**
             * @default high
             * @enum {string}
             */
            confidence?: "high" | "medium" | "low";
            /** @default [] */
            relatedCommentIds?: string[];
            /**
             * @description It holds the edit, unless another edit changes that passage.
             * @default null
             */
            conflict?: components["schemas"]["ConflictingPassage-Input"] | null;
            /**
             * @description Ignored: they are those of its comments.
             * @default null
             */
            problemIds?: (string | null)[] | null;
            /**
             * @description Ignored.
             * @default null
             */
            id?: string | null;
            /**
             * @description Ignored.
             * @default null
             */
            setId?: string | null;
            /**
             * @description Ignored.
             * @default null
             */
            start?: number | null;
            /**
             * @description Ignored.
             * @default null
             */
            end?: number | null;
            /**
             * @description Ignored.
             * @default null
             */
            replacement?: string | null;
            /**
             * @description Ignored.
             * @default null
             */
            otherChanges?: unknown[] | null;
            /**
             * @description Ignored.
             * @default null
             */
            previewBefore?: string | null;
            /**
             * @description Ignored.
             * @default null
             */
            previewAfter?: string | null;
            /**
             * @description Ignored.
             * @default null
             */
            status?: string | null;
            /**
             * @description Ignored.
             * @default null
             */
            heldReason?: string | null;
            /**
             * @description Ignored.
             * @default null
             */
            appliedAt?: string | null;
            /**
             * @description Ignored.
             * @default null
             */
            appliedVersion?: number | null;
            /**
             * @description Ignored.
             * @default null
             */
            undoneAt?: string | null;
            /**
             * @description Ignored.
             * @default null
             */
            inEffect?: boolean | null;
        };
        /** Range */
        Range: {
            start: number;
            end: number;
        };
        /** Recommendation */
        Recommendation: {
            id: string;
            setId: string;
            /** @enum {string} */
            type: "add" | "remove" | "modify" | "move";
            targetSection: string;
            /** @default null */
            addedContent: string | null;
            /** @default null */
            after: string | null;
            /** @default false */
            atStart: boolean;
            /** @default null */
            removedContent: string | null;
            /** @default null */
            modifiedFrom: string | null;
            /** @default null */
            modifiedTo: string | null;
            /** @default null */
            movedContent: string | null;
            /** @default null */
            sentence: string | null;
            /**
             * @description Its string's label, then the heading or XML element above it.
             * @default null
             */
            heading: string | null;
            /**
             * @description With `end`, what the edit replaces in its section at `baseVersion`, in UTF-16.
             * @default 0
             */
            start: number;
            /** @default 0 */
            end: number;
            /**
             * @description Exactly what goes there, with its list marker, escapes and line ends.
             * @default
             */
            replacement: string;
            /**
             * @description For `move`, which arrives at `start`: taking the words out, and renumbering their list.
             * @default []
             */
            otherChanges: components["schemas"]["Replacement"][];
            summaryBullets: string[];
            rationale: string;
            /** @enum {string} */
            confidence: "high" | "medium" | "low";
            relatedCommentIds: string[];
            /**
             * @description The problems that applying it addresses.
             * @default []
             */
            problemIds: string[];
            /** @description The lines of prose that it touches. With one edit a section, the section. */
            previewBefore: string;
            previewAfter: string;
            /**
             * @default pending
             * @enum {string}
             */
            status: "pending" | "applied" | "dismissed" | "held" | "superseded";
            /** @default null */
            heldReason: ("tooDestructive" | "placeholderChanged" | "structureChanged" | "reversal" | "previouslyDismissed" | "conflicts" | "iterationLimit" | "cooldown" | "notBetter") | null;
            /** @default null */
            conflict: components["schemas"]["ConflictingPassage-Output"] | null;
            /** @default null */
            appliedAt: string | null;
            /** @default null */
            appliedVersion: number | null;
            /** @default null */
            undoneAt: string | null;
            /**
             * @description Applied, and not taken out since. Not in the stored set.
             * @default false
             */
            inEffect: boolean;
        };
        /** RecommendationChange */
        RecommendationChange: {
            /** @default null */
            requestId?: string | null;
            projectId: string;
            setId: string;
            recommendationId: string;
        };
        /** RecommendationSet */
        RecommendationSet: {
            setId: string;
            /** Format: date-time */
            generatedAt: string;
            /** @enum {string} */
            engine: "model" | "proposals";
            /**
             * @default feedback
             * @enum {string}
             */
            purpose: "feedback" | "tidy";
            /** @default null */
            tidy: components["schemas"]["TidyReport"] | null;
            baseVersion: number;
            /**
             * @default one
             * @enum {string}
             */
            editsPerSection: "one" | "many";
            /** @default 0 */
            totalComments: number;
            /** @default 0 */
            remainingComments: number;
            /** @default 0 */
            sessionsAnalyzed: number;
            analysisSummary: components["schemas"]["AnalysisSummary"];
            recommendations: components["schemas"]["Recommendation"][];
            held: components["schemas"]["Recommendation"][];
            rejected: components["schemas"]["Rejected"][];
            /** @default [] */
            outcomes: components["schemas"]["Outcome"][];
            /** @default null */
            supersedes: string | null;
            /** @default null */
            supersededBy: string | null;
            /**
             * @description Undecided edits whose text has changed. Not in the stored set.
             * @default []
             */
            staleIds: string[];
        };
        /** RecommendationSets */
        RecommendationSets: {
            /** @default null */
            nextPageToken: string | null;
            sets: components["schemas"]["RecommendationSet"][];
        };
        /** Rejected */
        Rejected: {
            /** @default null */
            targetSection: string | null;
            /** @default null */
            type: string | null;
            /** @enum {string} */
            reason: "invalidEdit" | "quoteNotFound" | "quoteAmbiguous" | "noChange" | "duplicate" | "secondForSection" | "overlap" | "tooDestructive" | "tooLarge" | "copiesMessage";
            /**
             * @description The start of the phrase that the edit named, or of the text that it added.
             * @default
             */
            excerpt: string;
            /** @default [] */
            relatedCommentIds: string[];
        };
        /** ReleaseArea */
        ReleaseArea: {
            /** @default null */
            requestId?: string | null;
            documentId: string;
            areaId: string;
        };
        /** ReleaseDismissal */
        ReleaseDismissal: {
            /** @default null */
            requestId?: string | null;
            documentId: string;
            dismissalId: string;
        };
        /** RemoveMember */
        RemoveMember: {
            /** @default null */
            requestId?: string | null;
            projectId: string;
            memberId: string;
        };
        /** Removed */
        Removed: {
            /** @default true */
            success: boolean;
            projects: number;
            memberships: number;
            sessions: number;
            comments: number;
            documents: number;
        };
        /** Replacement */
        Replacement: {
            start: number;
            end: number;
            replacement: string;
        };
        /** RevokeKey */
        RevokeKey: {
            /** @default null */
            requestId?: string | null;
            projectId: string;
            keyId: string;
        };
        /** Rollback */
        Rollback: {
            /** @default null */
            requestId?: string | null;
            projectId: string;
            toVersion: number;
            /** @default null */
            expectedVersion?: number | null;
            /**
             * @description Why, for the list of versions.
             * @default null
             */
            note?: string | null;
        };
        /** RolledBack */
        RolledBack: {
            /** @default true */
            success: boolean;
            profile: components["schemas"]["ProfileTexts"];
            restoredVersion: number;
            currentVersion: number;
        };
        /** Rollout */
        Rollout: {
            version: number;
            /** @description Of users. The rest get the label's own version. */
            percent: number;
            rolloutId: string;
            /** Format: date-time */
            startedAt: string;
            /** @description Each percentage that it has had. */
            percents: number[];
        };
        /** RolloutPrompt */
        RolloutPrompt: {
            text: string;
            /** @description All of the version's texts, by name. */
            texts: {
                [key: string]: string;
            };
            /** @enum {string} */
            layout: "sections" | "verbatim";
            version: number;
            percent: number;
        };
        /** RolloutShare */
        RolloutShare: {
            version: number;
            /** @description Of users. The rest get the label's own version. */
            percent: number;
        };
        /** RolloutStats */
        RolloutStats: {
            label: string;
            percent: number;
            /** Format: date-time */
            startedAt: string;
            /** @description The label's own version, since the rollout started. */
            own: components["schemas"]["Arm"];
            rollout: components["schemas"]["Arm"];
            /**
             * @description Of the rollout's version. It stays valid however often you look.
             * @enum {string}
             */
            conclusion: "better" | "worse" | "unclear";
        };
        /** RunCase */
        RunCase: {
            commentId: string;
            /**
             * @description Why the run has it.
             * @enum {string}
             */
            source: "set" | "problem" | "pinned" | "addressed" | "thumbsUp";
            /** @default false */
            pinned: boolean;
            /**
             * @description One of the set's edits names this comment.
             * @default false
             */
            askedForEdit: boolean;
            /**
             * @description It was kept from the model that wrote the edits.
             * @default false
             */
            unseen: boolean;
            /**
             * @description Null while the case needs replies. Until the run ends, it may be asked again.
             * @default null
             */
            verdict: ("fixed" | "stillFails" | "stillPasses" | "regressed" | "inconclusive" | "error") | null;
            /**
             * @description How many more replies it needs now from each side.
             * @default 0
             */
            repliesWanted: number;
            /**
             * @description A letter for each reply: `p`ass, `f`ail or `u`nclear.
             * @default
             */
            baselineGrades: string;
            /** @default  */
            candidateGrades: string;
            /**
             * @description One side's replies are not all the same bytes.
             * @default false
             */
            repliesVary: boolean;
            baseline: components["schemas"]["RunSide"];
            candidate: components["schemas"]["RunSide"];
            /**
             * @description The reason, such as `modelTimeout`, of an `error` verdict.
             * @default null
             */
            error: string | null;
            /** @default  */
            why: string;
            /**
             * @description Empty for a rating alone, and if the comment has been deleted.
             * @default
             */
            comment: string;
            /** @default null */
            rating: ("up" | "down") | null;
            /**
             * @description The user's last message. Of a logged conversation, how it starts.
             * @default
             */
            question: string;
            /**
             * @description The reply that the comment is about, or how it starts.
             * @default
             */
            commentedReply: string;
            /** @default null */
            expect: components["schemas"]["Expect-Output"] | null;
            /**
             * @description For an external runner: the conversation to answer.
             * @default null
             */
            messages: {
                [key: string]: unknown;
            }[] | null;
            /** @default null */
            tools: {
                [key: string]: unknown;
            }[] | null;
            /** @default null */
            variables: {
                [key: string]: unknown;
            } | null;
        };
        /** RunCases */
        RunCases: {
            /** @default null */
            nextPageToken: string | null;
            cases: components["schemas"]["RunCase"][];
        };
        /** RunChange */
        RunChange: {
            /** @default null */
            requestId?: string | null;
            projectId: string;
            runId: string;
        };
        /** RunDetails */
        RunDetails: {
            /**
             * @default running
             * @enum {string}
             */
            status: "running" | "done" | "cancelled";
            /**
             * @description Why it was `cancelled` before it finished.
             * @default null
             */
            stopReason: ("cancelled" | "dailyCap" | "stalled" | "queueUnavailable" | "modelAuth" | "modelQuota" | "modelFailed") | null;
            /** @default null */
            stopMessage: string | null;
            /** @description The model calls for each case's first replies. One in doubt takes more. */
            plannedCalls: number;
            cost: components["schemas"]["JobCost"];
            createdBy: string;
            /** Format: date-time */
            createdAt: string;
            /** @default null */
            endedAt: string | null;
            baseline: components["schemas"]["Tested"];
            candidate: components["schemas"]["Tested"];
            /**
             * @description For a set, the edits that were pending, and so are in the candidate.
             * @default []
             */
            editIds: string[];
            /** @description False if the two sides are the same text, so that nothing can regress. */
            isComparison: boolean;
            /** @description The number of cases. */
            total: number;
            /**
             * @description Cases that did not fit in the 500 of a run.
             * @default 0
             */
            casesLeftOut: number;
            /** @description Comments that are about no reply, and so cannot be cases. */
            skippedComments: number;
            counts: {
                [key: string]: number;
            };
            /**
             * @description The part of `counts` that is cases kept from the editing model, if any were.
             * @default null
             */
            unseenCounts: {
                [key: string]: number;
            } | null;
            /**
             * @description Graded so far, on both sides.
             * @default 0
             */
            replies: number;
            /**
             * @description Cases in which most of the candidate's replies were graded.
             * @default 0
             */
            gradedCases: number;
            /**
             * @description Cases in which most of them passed.
             * @default 0
             */
            passingCases: number;
            /**
             * @description Null unless the run is done and a case could run.
             * @default null
             */
            conclusion: ("better" | "worse" | "noClearDifference") | null;
            /** @default null */
            passRates: components["schemas"]["PassRates"] | null;
            /**
             * @description It is `worse`, or a case regressed. When it is `better`, only a pinned case counts.
             * @default false
             */
            blocked: boolean;
            /**
             * @description The conclusion in a sentence or two.
             * @default
             */
            summary: string;
            runId: string;
            /** @enum {string} */
            runner: "stet" | "external";
            /** @description The replies that each case starts with, from each side. */
            samples: number;
            /**
             * @description The most replies, in an improvement's final check. Doubts left are `inconclusive`.
             * @default null
             */
            budget: number | null;
            /** @description Every case, in the order of work. */
            results: components["schemas"]["CaseRow"][];
            /**
             * @description For a run that is `done`: why it no longer counts as proof.
             * @default null
             */
            outOfDate: string | null;
        };
        /** RunRow */
        RunRow: {
            /**
             * @default running
             * @enum {string}
             */
            status: "running" | "done" | "cancelled";
            /**
             * @description Why it was `cancelled` before it finished.
             * @default null
             */
            stopReason: ("cancelled" | "dailyCap" | "stalled" | "queueUnavailable" | "modelAuth" | "modelQuota" | "modelFailed") | null;
            /** @default null */
            stopMessage: string | null;
            /** @description The model calls for each case's first replies. One in doubt takes more. */
            plannedCalls: number;
            cost: components["schemas"]["JobCost"];
            createdBy: string;
            /** Format: date-time */
            createdAt: string;
            /** @default null */
            endedAt: string | null;
            baseline: components["schemas"]["Tested"];
            candidate: components["schemas"]["Tested"];
            /**
             * @description For a set, the edits that were pending, and so are in the candidate.
             * @default []
             */
            editIds: string[];
            /** @description False if the two sides are the same text, so that nothing can regress. */
            isComparison: boolean;
            /** @description The number of cases. */
            total: number;
            /**
             * @description Cases that did not fit in the 500 of a run.
             * @default 0
             */
            casesLeftOut: number;
            /** @description Comments that are about no reply, and so cannot be cases. */
            skippedComments: number;
            counts: {
                [key: string]: number;
            };
            /**
             * @description The part of `counts` that is cases kept from the editing model, if any were.
             * @default null
             */
            unseenCounts: {
                [key: string]: number;
            } | null;
            /**
             * @description Graded so far, on both sides.
             * @default 0
             */
            replies: number;
            /**
             * @description Cases in which most of the candidate's replies were graded.
             * @default 0
             */
            gradedCases: number;
            /**
             * @description Cases in which most of them passed.
             * @default 0
             */
            passingCases: number;
            /**
             * @description Null unless the run is done and a case could run.
             * @default null
             */
            conclusion: ("better" | "worse" | "noClearDifference") | null;
            /** @default null */
            passRates: components["schemas"]["PassRates"] | null;
            /**
             * @description It is `worse`, or a case regressed. When it is `better`, only a pinned case counts.
             * @default false
             */
            blocked: boolean;
            /**
             * @description The conclusion in a sentence or two.
             * @default
             */
            summary: string;
            runId: string;
            /** @enum {string} */
            runner: "stet" | "external";
            samples: number;
        };
        /** RunSide */
        RunSide: {
            /**
             * @description The one that most of the samples got.
             * @default null
             */
            grade: ("pass" | "fail" | "unclear") | null;
            /** @default [] */
            samples: components["schemas"]["Sample"][];
            /**
             * @description The first replies come from an earlier run of the same prompt.
             * @default false
             */
            reused: boolean;
            /**
             * @description For an external runner: the prompt, with the variables filled in.
             * @default null
             */
            prompt: string | null;
            /**
             * @description For an external runner: every text, as it is stored.
             * @default null
             */
            texts: {
                [key: string]: string;
            } | null;
            /**
             * @description For an external runner: those of `tools.json`, or the log's.
             * @default null
             */
            tools: {
                [key: string]: unknown;
            }[] | null;
        };
        /** RunView */
        RunView: {
            /**
             * @default running
             * @enum {string}
             */
            status: "running" | "done" | "cancelled";
            /**
             * @description Why it was `cancelled` before it finished.
             * @default null
             */
            stopReason: ("cancelled" | "dailyCap" | "stalled" | "queueUnavailable" | "modelAuth" | "modelQuota" | "modelFailed") | null;
            /** @default null */
            stopMessage: string | null;
            /** @description The model calls for each case's first replies. One in doubt takes more. */
            plannedCalls: number;
            cost: components["schemas"]["JobCost"];
            createdBy: string;
            /** Format: date-time */
            createdAt: string;
            /** @default null */
            endedAt: string | null;
            baseline: components["schemas"]["Tested"];
            candidate: components["schemas"]["Tested"];
            /**
             * @description For a set, the edits that were pending, and so are in the candidate.
             * @default []
             */
            editIds: string[];
            /** @description False if the two sides are the same text, so that nothing can regress. */
            isComparison: boolean;
            /** @description The number of cases. */
            total: number;
            /**
             * @description Cases that did not fit in the 500 of a run.
             * @default 0
             */
            casesLeftOut: number;
            /** @description Comments that are about no reply, and so cannot be cases. */
            skippedComments: number;
            counts: {
                [key: string]: number;
            };
            /**
             * @description The part of `counts` that is cases kept from the editing model, if any were.
             * @default null
             */
            unseenCounts: {
                [key: string]: number;
            } | null;
            /**
             * @description Graded so far, on both sides.
             * @default 0
             */
            replies: number;
            /**
             * @description Cases in which most of the candidate's replies were graded.
             * @default 0
             */
            gradedCases: number;
            /**
             * @description Cases in which most of them passed.
             * @default 0
             */
            passingCases: number;
            /**
             * @description Null unless the run is done and a case could run.
             * @default null
             */
            conclusion: ("better" | "worse" | "noClearDifference") | null;
            /** @default null */
            passRates: components["schemas"]["PassRates"] | null;
            /**
             * @description It is `worse`, or a case regressed. When it is `better`, only a pinned case counts.
             * @default false
             */
            blocked: boolean;
            /**
             * @description The conclusion in a sentence or two.
             * @default
             */
            summary: string;
            runId: string;
            /** @enum {string} */
            runner: "stet" | "external";
            /** @description The replies that each case starts with, from each side. */
            samples: number;
            /**
             * @description The most replies, in an improvement's final check. Doubts left are `inconclusive`.
             * @default null
             */
            budget: number | null;
            /** @description Every case, in the order of work. */
            results: components["schemas"]["CaseRow"][];
        };
        /** Runs */
        Runs: {
            /** @default null */
            nextPageToken: string | null;
            runs: components["schemas"]["RunRow"][];
        };
        /** Sample */
        Sample: {
            /** @default  */
            content: string;
            /**
             * @description They are never executed.
             * @default []
             */
            toolCalls: components["schemas"]["ToolCall"][];
            /**
             * @description The same for the same bytes.
             * @default
             */
            replyId: string;
            /**
             * @description Null if the case failed before this reply was graded.
             * @default null
             */
            grade: ("pass" | "fail" | "unclear") | null;
            /** @default  */
            why: string;
            /**
             * @description A person gave this grade, with `correctGrade`.
             * @default false
             */
            byPerson: boolean;
        };
        /** SaveDocument */
        SaveDocument: {
            /** @default null */
            requestId?: string | null;
            documentId: string;
            /**
             * @description The whole text, which is saved first.
             * @default null
             */
            text?: string | null;
            /**
             * @description Refuse as `stale` unless this is the stored revision.
             * @default null
             */
            expectedRevision?: number | null;
            /**
             * @description BCP 47, such as `en-GB` or `de`. Empty unsets it.
             * @default null
             */
            language?: string | null;
            /**
             * @description Words and phrases that are never flagged or changed.
             * @default null
             */
            dictionary?: string[] | null;
            /**
             * @description House rules for the model.
             * @default null
             */
            styleGuide?: string | null;
            /**
             * @description The types of suggestion wanted.
             * @default null
             */
            types?: ("spelling" | "grammar" | "clarity" | "engagement")[] | null;
            /** @default null */
            title?: string | null;
            /** @default null */
            format?: ("text" | "markdown") | null;
            /** @default null */
            autoAnalyze?: boolean | null;
            /**
             * @description Replaces the unresolved conflicts. Offsets are into the saved text.
             * @default null
             */
            conflicts?: components["schemas"]["ConflictInput"][] | null;
        };
        /** Section */
        Section: {
            /** @default  */
            content: string;
            /** @default false */
            isEdited: boolean;
            /** @default null */
            editedAt: string | null;
            /** @default null */
            editSource: ("manual" | "recommendation") | null;
        };
        /** SendMessage */
        SendMessage: {
            /** @default null */
            requestId?: string | null;
            projectId: string;
            sessionId: string;
            text: string;
        };
        /** SentenceNeed */
        SentenceNeed: {
            section: string;
            /** @description With `end`, its place in its section at `baseVersion`, in UTF-16. */
            start: number;
            end: number;
            /** @description Its words, or how they start. */
            text: string;
            /** @enum {string} */
            need: "needed" | "notNeeded" | "untested";
            /**
             * @description Empty if no comment asked for it.
             * @default
             */
            why: string;
            /**
             * @description The first few of the comments that asked for it.
             * @default []
             */
            commentIds: string[];
        };
        /** SessionChange */
        SessionChange: {
            /** @default null */
            requestId?: string | null;
            projectId: string;
            sessionId: string;
        };
        /** SessionFields */
        SessionFields: {
            /** @default null */
            requestId?: string | null;
            projectId: string;
            /** @default null */
            title?: string | null;
            /** @default null */
            variables?: {
                [key: string]: string;
            } | null;
            /** @default null */
            timeZone?: string | null;
            /** @default null */
            overrides?: components["schemas"]["Persona"] | null;
            /** @default null */
            memory?: string | null;
            /** @default null */
            setId?: string | null;
            /**
             * @description With `setId`: try only these of its edits. Default: all that are pending.
             * @default null
             */
            recommendationIds?: string[] | null;
        };
        /** SessionView */
        SessionView: {
            sessionId: string;
            ownerId: string;
            /** @default  */
            title: string;
            /** @default {} */
            variables: {
                [key: string]: string;
            };
            /** @default UTC */
            timeZone: string;
            /** @default {} */
            overrides: {
                [key: string]: string | number | string[] | null;
            };
            /** @default  */
            memory: string;
            /** @default null */
            setId: string | null;
            /** @default null */
            recommendationIds: string[] | null;
            /**
             * @description The rolling summary of the first `summarizedTurns` turns.
             * @default
             */
            summary: string;
            /** @default 0 */
            summarizedTurns: number;
            /** @default 0 */
            turnCount: number;
            /** Format: date-time */
            createdAt: string;
            /** Format: date-time */
            updatedAt: string;
        };
        /** Sessions */
        Sessions: {
            /** @default null */
            nextPageToken: string | null;
            sessions: components["schemas"]["SessionView"][];
        };
        /** SetChange */
        SetChange: {
            /** @default null */
            requestId?: string | null;
            projectId: string;
            setId: string;
        };
        /** SetLabel */
        SetLabel: {
            /** @default null */
            requestId?: string | null;
            projectId: string;
            label: string;
            /**
             * @description The change is `stale` unless the label is on this version. 0 expects no such label.
             * @default null
             */
            expectedVersion?: number | null;
            /**
             * @description The change is `stale` unless this version is being rolled out. 0 expects no rollout.
             * @default null
             */
            expectedRolloutVersion?: number | null;
            /** @default null */
            note?: string | null;
            version: number;
            /**
             * @description Roll `version` out to this share of users. Without it, everyone gets `version`.
             * @default null
             */
            percent?: number | null;
            /**
             * @description Owner only, with a `note`: move one of the `provenLabels` without proof.
             * @default false
             */
            force?: boolean;
            /**
             * @description Move nothing, but give the refusal if the move would be refused.
             * @default false
             */
            dryRun?: boolean;
        };
        /** SetSystemRules */
        SetSystemRules: {
            /** @default null */
            requestId?: string | null;
            rules: string[];
        };
        /** SetWritingDefaults */
        SetWritingDefaults: {
            /** @default null */
            requestId?: string | null;
            /**
             * @description BCP 47, such as `en-GB` or `de`. Empty unsets it.
             * @default null
             */
            language?: string | null;
            /**
             * @description Words and phrases that are never flagged or changed.
             * @default null
             */
            dictionary?: string[] | null;
            /**
             * @description House rules for the model.
             * @default null
             */
            styleGuide?: string | null;
            /**
             * @description The types of suggestion wanted.
             * @default null
             */
            types?: ("spelling" | "grammar" | "clarity" | "engagement")[] | null;
        };
        /**
         * Side
         * @description How one of the two prompts did on a case.
         */
        Side: {
            /**
             * @description The one that most of the samples got.
             * @default null
             */
            grade: ("pass" | "fail" | "unclear") | null;
            /** @default [] */
            samples: components["schemas"]["Sample"][];
            /**
             * @description The first replies come from an earlier run of the same prompt.
             * @default false
             */
            reused: boolean;
        };
        /** SkippedRange */
        SkippedRange: {
            start: number;
            end: number;
            reason: string;
        };
        /** SourcedMessage */
        SourcedMessage: {
            /** @enum {string} */
            role: "system" | "user" | "assistant";
            content: string;
            source: string;
        };
        /** Spent */
        Spent: {
            used: number;
            limit: number;
            /** Format: date-time */
            resetsAt: string;
        };
        /** StartImprovement */
        StartImprovement: {
            /** @default null */
            requestId?: string | null;
            projectId: string;
            /**
             * @description A set to start from. Default: the model proposes the first.
             * @default null
             */
            setId?: string | null;
            /**
             * @description The most calls to the agent. Default: 100, and 12 for each case, up to 2,000.
             * @default null
             */
            budget?: number | null;
            /**
             * @description The replies that a case starts with in the final check, from each side.
             * @default 1
             */
            samples?: number;
            /**
             * @description With `external`, the caller sends the replies.
             * @default stet
             * @enum {string}
             */
            runner?: "stet" | "external";
            /**
             * @description State the budget, and start nothing.
             * @default false
             */
            dryRun?: boolean;
        };
        /** StartRun */
        StartRun: {
            /** @default null */
            requestId?: string | null;
            projectId: string;
            /**
             * @description The candidate is the profile with this set's pending edits.
             * @default null
             */
            setId?: string | null;
            /**
             * @description The candidate is this version.
             * @default null
             */
            version?: number | null;
            /**
             * @description A version or a label. Default: the current version.
             * @default null
             */
            baseline?: number | string | null;
            /**
             * @description The replies that a case starts with, from each side.
             * @default 1
             */
            samples?: number;
            /**
             * @description With `external`, the caller sends the replies.
             * @default stet
             * @enum {string}
             */
            runner?: "stet" | "external";
            /**
             * @description Count the cases and the calls, and start nothing.
             * @default false
             */
            dryRun?: boolean;
        };
        /** StartTriage */
        StartTriage: {
            /** @default null */
            requestId?: string | null;
            projectId: string;
            /**
             * @description The most comments to read, newest first.
             * @default 200
             */
            limit?: number;
            /**
             * @description Only says what it would cost.
             * @default false
             */
            dryRun?: boolean;
        };
        /** StartedImprovement */
        StartedImprovement: {
            /** @description Null for a `dryRun`. */
            improvementId: string | null;
            budget: number;
            /** @description The budget and the cases, in a sentence or two. */
            plan: string;
            /** @description Of the caller's model calls today, before this. */
            callsLeft: number;
            /**
             * @description Another request had started it, with options of its own.
             * @default false
             */
            wasUnderWay: boolean;
        };
        /** StartedRun */
        StartedRun: {
            baseline: components["schemas"]["Tested"];
            candidate: components["schemas"]["Tested"];
            /**
             * @description For a set, the edits that were pending, and so are in the candidate.
             * @default []
             */
            editIds: string[];
            /** @description False if the two sides are the same text, so that nothing can regress. */
            isComparison: boolean;
            /** @description The number of cases. */
            total: number;
            /**
             * @description Cases that did not fit in the 500 of a run.
             * @default 0
             */
            casesLeftOut: number;
            /** @description Comments that are about no reply, and so cannot be cases. */
            skippedComments: number;
            /** @description The model calls for each case's first replies. One in doubt takes more. */
            plannedCalls: number;
            /** @description Null for a `dryRun`. */
            runId: string | null;
            /** @description Of the caller's model calls today, before this run. */
            callsLeft: number;
        };
        /** StartedTriage */
        StartedTriage: {
            total: number;
            plannedCalls: number;
            /** @description A rough count of the input tokens. */
            plannedTokens: number;
            /** @description Those past `limit`, which are left for another triage. */
            remainingComments: number;
            /** @description False for one or two comments, and if all have words and fit in one round. */
            isNeeded: boolean;
            /**
             * @description The comments that are filed, or have failed.
             * @default 0
             */
            done: number;
            /** @default 0 */
            failedCount: number;
            /**
             * @description The first 100 that failed.
             * @default []
             */
            failed: components["schemas"]["Untriaged"][];
            /**
             * @description `planned` answers a `dryRun`.
             * @enum {string}
             */
            status: "planned" | "running" | "done" | "cancelled";
            /**
             * @description Why it was `cancelled` before it finished.
             * @default null
             */
            stopReason: ("cancelled" | "dailyCap" | "stalled" | "queueUnavailable" | "modelAuth" | "modelQuota" | "modelFailed") | null;
            /** @default null */
            stopMessage: string | null;
            cost: components["schemas"]["JobCost"];
            /** @description Of the caller's allowance for today, before this triage. */
            callsLeft: number;
        };
        /** Stats */
        Stats: {
            /** @default null */
            nextPageToken: string | null;
            /** @description Replies that the judge graded, and then a person with `correctGrade`. */
            judge: components["schemas"]["JudgeTally"];
            /** @description Those with a rating or a comment, newest first. */
            versions: components["schemas"]["VersionTally"][];
            /** @description What came with no `profileVersion`. */
            unknownVersion: components["schemas"]["Tally"];
            /** @description One for each label that has a rollout, on the first page. */
            rollouts: components["schemas"]["RolloutStats"][];
        };
        /** StopMessage */
        StopMessage: {
            projectId: string;
            sessionId: string;
            /** @description The one that the turn was sent with. */
            requestId: string;
        };
        /** Stopped */
        Stopped: {
            /** @description True if the turn will never be stored, and false if it already had been. */
            stopped: boolean;
        };
        /** StoredConversation */
        StoredConversation: {
            /** @description In OpenAI's chat format, whichever format they came in. */
            messages: {
                [key: string]: unknown;
            }[];
            /** @default [] */
            tools: {
                [key: string]: unknown;
            }[];
            /** @default {} */
            variables: {
                [key: string]: unknown;
            };
        } & {
            [key: string]: unknown;
        };
        /**
         * Suggestion
         * @description `originalText` is exactly the document's text from `start` to `end`, at `revision`.
         */
        Suggestion: {
            id: string;
            /** @enum {string} */
            type: "spelling" | "grammar" | "clarity" | "engagement";
            start: number;
            end: number;
            originalText: string;
            suggestedText: string;
            /**
             * @description Other replacements that may be accepted, the likeliest first.
             * @default []
             */
            alternatives: string[];
            explanation: string;
            confidence: number;
            /** @description Whether it is safe to accept without a person looking at it. */
            isSure: boolean;
            revision: number;
        };
        /** Suggestions */
        Suggestions: {
            revision: number;
            suggestions: components["schemas"]["Suggestion"][];
        };
        /** SystemRules */
        SystemRules: {
            /** @default [] */
            rules: string[];
        };
        /** Tally */
        Tally: {
            up: number;
            down: number;
            /** @description Those that have text, rated or not. */
            comments: number;
        };
        /**
         * Tested
         * @description One of the two prompts that a run compares.
         */
        Tested: {
            /** @description For a set, the version that its pending edits were applied to. */
            version: number;
            /** @default null */
            setId: string | null;
            /** @default null */
            label: string | null;
        };
        /** TidyReport */
        TidyReport: {
            /**
             * @description Up to 400. One that is not listed is `untested`.
             * @default []
             */
            sentences: components["schemas"]["SentenceNeed"][];
            /**
             * @description What was found and got no edit, and what could not be checked.
             * @default []
             */
            notes: string[];
            /** @default 0 */
            cases: number;
            /**
             * @description The most agent calls that it could make.
             * @default 0
             */
            budget: number;
            /** @default 0 */
            agentCalls: number;
            /**
             * @description The one that answered the cases. Null for your own agent, or none.
             * @default null
             */
            model: string | null;
            /**
             * @description The same for the same texts.
             * @default
             */
            textsKey: string;
            /**
             * @description The same for the same model and config.
             * @default
             */
            configKey: string;
            /**
             * @description Why `sentences` may no longer hold. Not in the stored set.
             * @default null
             */
            outOfDate: string | null;
        };
        /** ToolCall */
        ToolCall: {
            name: string;
            arguments: string;
        };
        /** TriageView */
        TriageView: {
            /**
             * @description The comments that are filed, or have failed.
             * @default 0
             */
            done: number;
            total: number;
            /** @default 0 */
            failedCount: number;
            /**
             * @description The first 100 that failed.
             * @default []
             */
            failed: components["schemas"]["Untriaged"][];
            /**
             * @description `planned` answers a `dryRun`.
             * @enum {string}
             */
            status: "planned" | "running" | "done" | "cancelled";
            /**
             * @description Why it was `cancelled` before it finished.
             * @default null
             */
            stopReason: ("cancelled" | "dailyCap" | "stalled" | "queueUnavailable" | "modelAuth" | "modelQuota" | "modelFailed") | null;
            /** @default null */
            stopMessage: string | null;
            plannedCalls: number;
            cost: components["schemas"]["JobCost"];
        };
        /** TrialCall */
        TrialCall: {
            /** @description 0 is the prompt with no edits. */
            attempt: number;
            commentId: string;
            /** @description What the agent is to answer. Null if the case can no longer be run. */
            call: components["schemas"]["AgentCall"] | null;
        };
        /** TrialCalls */
        TrialCalls: {
            /** @description The first few that are waiting. Ask again when they are answered. */
            trials: components["schemas"]["TrialCall"][];
        };
        /**
         * TypeLimits
         * @description Null where there is no limit.
         */
        TypeLimits: {
            /** @default null */
            maxIterations: number | null;
            /** @default 0 */
            cooldownSeconds: number;
            /** @default 0 */
            minConfidence: number;
            /** @default null */
            maxPerAnalysis: number | null;
        };
        /** Undo */
        Undo: {
            /** @default null */
            requestId?: string | null;
            projectId: string;
            setId: string;
            recommendationId: string;
            /**
             * @description Answer with the profile as it would be, and change nothing.
             * @default false
             */
            dryRun?: boolean;
        };
        /**
         * Untriaged
         * @description A comment that the model could not read. The next triage tries it again.
         */
        Untriaged: {
            commentId: string;
            reason: string;
            message: string;
        };
        /** UpdateComment */
        UpdateComment: {
            /** @default null */
            requestId?: string | null;
            projectId: string;
            commentId: string;
            /** @default null */
            status?: ("open" | "addressed" | "closed") | null;
            /** @default null */
            text?: string | null;
            /** @default null */
            pinned?: boolean | null;
            /**
             * @description An empty one hands the case back to the judge.
             * @default null
             */
            expect?: components["schemas"]["Expect-Input"] | null;
            /**
             * @description Corrects the fields that it has.
             * @default null
             */
            diagnosis?: components["schemas"]["DiagnosisChange"] | null;
            /**
             * @description Moves the comment to that problem.
             * @default null
             */
            problemId?: string | null;
            /**
             * @description Moves it to a new problem with this title.
             * @default null
             */
            newProblem?: string | null;
        };
        /** UpdateProblem */
        UpdateProblem: {
            /** @default null */
            requestId?: string | null;
            projectId: string;
            problemId: string;
            /** @default null */
            title?: string | null;
            /**
             * @description `addressed` means by the newest version.
             * @default null
             */
            status?: ("open" | "addressed" | "recurred" | "closed") | null;
            /**
             * @description Moves its comments to that problem, and deletes it.
             * @default null
             */
            mergeInto?: string | null;
        };
        /** UpdateProject */
        UpdateProject: {
            /** @default null */
            requestId?: string | null;
            projectId: string;
            /**
             * @description In one set. A verbatim profile takes `many`.
             * @default null
             */
            editsPerSection?: ("one" | "many") | null;
            /**
             * @description Besides version 1. By default 100 for a verbatim profile, or else `STET_MAX_VERSIONS`.
             * @default null
             */
            keepVersions?: number | null;
            /** @default null */
            name?: string | null;
            /** @default null */
            chatAccess?: ("members" | "signedIn") | null;
            /**
             * @description Owner only.
             * @default null
             */
            appAccess?: ("read" | "comment")[] | null;
            /**
             * @description Owner only. An existing label, or `null` to clear it.
             * @default null
             */
            chatLabel?: string | null;
            /**
             * @description Owner only.
             * @default null
             */
            protectedLabels?: string[] | null;
            /**
             * @description Owner only.
             * @default null
             */
            provenLabels?: string[] | null;
            /**
             * @description Owner only.
             * @default null
             */
            autoTriage?: boolean | null;
            /**
             * @description Owner only.
             * @default null
             */
            mask?: ("email" | "phone")[] | null;
        };
        /** UpdateSession */
        UpdateSession: {
            /** @default null */
            requestId?: string | null;
            projectId: string;
            sessionId: string;
            /** @default null */
            title?: string | null;
            /** @default null */
            variables?: {
                [key: string]: string;
            } | null;
            /** @default null */
            timeZone?: string | null;
            /** @default null */
            overrides?: components["schemas"]["Persona"] | null;
            /** @default null */
            memory?: string | null;
            /** @default null */
            setId?: string | null;
            /**
             * @description With `setId`: try only these of its edits. Default: all that are pending.
             * @default null
             */
            recommendationIds?: string[] | null;
        };
        /** Usage */
        Usage: {
            /** @default 0 */
            inputTokens: number;
            /** @default 0 */
            outputTokens: number;
            /** @default 0 */
            totalTokens: number;
        };
        /** UsageReport */
        UsageReport: {
            /** @description Null if no model is configured. */
            model: string | null;
            /** @description The caller's own: `recommendations`, `analyses` and `chatMessages` an hour, and `calls` a day. */
            allowances: {
                [key: string]: components["schemas"]["Spent"];
            };
            totalCallsPerDay: number;
            /** @description The whole deployment by UTC day, today first. Null unless an admin asks. */
            days: components["schemas"]["Day"][] | null;
        };
        /** VersionRow */
        VersionRow: {
            version: number;
            /** @enum {string} */
            source: "interview" | "manual" | "recommendation" | "rollback";
            /** Format: date-time */
            createdAt: string;
            createdBy: string;
            /**
             * @description If they are a member whose address is known.
             * @default null
             */
            createdByEmail: string | null;
            /** @default null */
            note: string | null;
            /** @default null */
            recommendationSetId: string | null;
            /** @default null */
            restoredFrom: number | null;
            /** @default null */
            undoneRecommendationId: string | null;
        };
        /** VersionTally */
        VersionTally: {
            up: number;
            down: number;
            /** @description Those that have text, rated or not. */
            comments: number;
            version: number;
        };
        /** VersionView */
        VersionView: {
            version: number;
            /** @enum {string} */
            source: "interview" | "manual" | "recommendation" | "rollback";
            /** Format: date-time */
            createdAt: string;
            createdBy: string;
            /**
             * @description If they are a member whose address is known.
             * @default null
             */
            createdByEmail: string | null;
            /** @default null */
            note: string | null;
            /** @default null */
            recommendationSetId: string | null;
            /** @default null */
            restoredFrom: number | null;
            /** @default null */
            undoneRecommendationId: string | null;
            profile: components["schemas"]["ProfileTexts"];
        };
        /** Versions */
        Versions: {
            /** @default null */
            nextPageToken: string | null;
            versions: components["schemas"]["VersionRow"][];
            currentVersion: number;
        };
        /** WaitingTrial */
        WaitingTrial: {
            /** @description 0 is the prompt with no edits. */
            attempt: number;
            commentId: string;
        };
        /** Word */
        Word: {
            word: string;
            translation: string;
        };
        /** WritingDefaults */
        WritingDefaults: {
            /**
             * @description Empty if it is left to the defaults, or else detected.
             * @default
             */
            language: string;
            /** @default [] */
            dictionary: string[];
            /** @default  */
            styleGuide: string;
            /**
             * @description Null if it is left to the defaults, or else all.
             * @default null
             */
            types: ("spelling" | "grammar" | "clarity" | "engagement")[] | null;
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type AcceptSuggestion = components['schemas']['AcceptSuggestion'];
export type Accepted = components['schemas']['Accepted'];
export type AddComment = components['schemas']['AddComment'];
export type AddMember = components['schemas']['AddMember'];
export type AgentCall = components['schemas']['AgentCall'];
export type Analysis = components['schemas']['Analysis'];
export type AnalysisSummary = components['schemas']['AnalysisSummary'];
export type Analyze = components['schemas']['Analyze'];
export type AnswerRunCase = components['schemas']['AnswerRunCase'];
export type AnswerTrial = components['schemas']['AnswerTrial'];
export type Applied = components['schemas']['Applied'];
export type ApplyAll = components['schemas']['ApplyAll'];
export type Arm = components['schemas']['Arm'];
export type AttemptView = components['schemas']['AttemptView'];
export type Blame = components['schemas']['Blame'];
export type BlameSpan = components['schemas']['BlameSpan'];
export type CandidateInput = components['schemas']['CandidateInput'];
export type CaseResult = components['schemas']['CaseResult'];
export type CaseResults = components['schemas']['CaseResults'];
export type CaseRow = components['schemas']['CaseRow'];
export type ChangeConfig = components['schemas']['ChangeConfig'];
export type ChatMessage = components['schemas']['ChatMessage'];
export type ClosedComments = components['schemas']['ClosedComments'];
export type Comment = components['schemas']['Comment'];
export type CommentChange = components['schemas']['CommentChange'];
export type CommentDetails = components['schemas']['CommentDetails'];
export type CommentRow = components['schemas']['CommentRow'];
export type CommentRows = components['schemas']['CommentRows'];
export type Comments = components['schemas']['Comments'];
export type ConfigView = components['schemas']['ConfigView'];
export type ConflictInput = components['schemas']['ConflictInput'];
export type ConflictingPassageInput = components['schemas']['ConflictingPassage-Input'];
export type ConflictingPassageOutput = components['schemas']['ConflictingPassage-Output'];
export type Conversation = components['schemas']['Conversation'];
export type CorrectGrade = components['schemas']['CorrectGrade'];
export type CreateDocument = components['schemas']['CreateDocument'];
export type CreateKey = components['schemas']['CreateKey'];
export type CreateProject = components['schemas']['CreateProject'];
export type CreatedKey = components['schemas']['CreatedKey'];
export type CreatedProject = components['schemas']['CreatedProject'];
export type Day = components['schemas']['Day'];
export type DeleteComments = components['schemas']['DeleteComments'];
export type DeleteUserData = components['schemas']['DeleteUserData'];
export type DeletedComments = components['schemas']['DeletedComments'];
export type Diagnosis = components['schemas']['Diagnosis'];
export type DiagnosisChange = components['schemas']['DiagnosisChange'];
export type DismissSuggestion = components['schemas']['DismissSuggestion'];
export type Dismissal = components['schemas']['Dismissal'];
export type Dismissals = components['schemas']['Dismissals'];
export type DocumentChange = components['schemas']['DocumentChange'];
export type DocumentConflict = components['schemas']['DocumentConflict'];
export type DocumentSummary = components['schemas']['DocumentSummary'];
export type DocumentView = components['schemas']['DocumentView'];
export type Documents = components['schemas']['Documents'];
export type Done = components['schemas']['Done'];
export type EditProfile = components['schemas']['EditProfile'];
export type Error = components['schemas']['Error'];
export type ErrorDetails = components['schemas']['ErrorDetails'];
export type ErrorResponse = components['schemas']['ErrorResponse'];
export type Exchange = components['schemas']['Exchange'];
export type ExpectInput = components['schemas']['Expect-Input'];
export type ExpectOutput = components['schemas']['Expect-Output'];
export type ExportPage = components['schemas']['ExportPage'];
export type ExportProject = components['schemas']['ExportProject'];
export type ExportedDocument = components['schemas']['ExportedDocument'];
export type Generate = components['schemas']['Generate'];
export type GetComment = components['schemas']['GetComment'];
export type GetPrompt = components['schemas']['GetPrompt'];
export type GetRun = components['schemas']['GetRun'];
export type GetSet = components['schemas']['GetSet'];
export type GetStats = components['schemas']['GetStats'];
export type GetUsage = components['schemas']['GetUsage'];
export type GetVersion = components['schemas']['GetVersion'];
export type ImportProgress = components['schemas']['ImportProgress'];
export type ImportProject = components['schemas']['ImportProject'];
export type ImprovementView = components['schemas']['ImprovementView'];
export type InDocument = components['schemas']['InDocument'];
export type InProject = components['schemas']['InProject'];
export type InSession = components['schemas']['InSession'];
export type Input = components['schemas']['Input'];
export type Interview = components['schemas']['Interview'];
export type JobCost = components['schemas']['JobCost'];
export type JudgeTally = components['schemas']['JudgeTally'];
export type Key = components['schemas']['Key'];
export type Keys = components['schemas']['Keys'];
export type Label = components['schemas']['Label'];
export type LabelChange = components['schemas']['LabelChange'];
export type LabelMove = components['schemas']['LabelMove'];
export type LabelMoves = components['schemas']['LabelMoves'];
export type Labels = components['schemas']['Labels'];
export type ListAreas = components['schemas']['ListAreas'];
export type ListCaseResults = components['schemas']['ListCaseResults'];
export type ListComments = components['schemas']['ListComments'];
export type ListLabelMoves = components['schemas']['ListLabelMoves'];
export type ListMessages = components['schemas']['ListMessages'];
export type ListProblems = components['schemas']['ListProblems'];
export type ListRunCases = components['schemas']['ListRunCases'];
export type ListRuns = components['schemas']['ListRuns'];
export type ListSessions = components['schemas']['ListSessions'];
export type ListSets = components['schemas']['ListSets'];
export type Member = components['schemas']['Member'];
export type Members = components['schemas']['Members'];
export type Messages = components['schemas']['Messages'];
export type ModifiedArea = components['schemas']['ModifiedArea'];
export type ModifiedAreas = components['schemas']['ModifiedAreas'];
export type NewVersion = components['schemas']['NewVersion'];
export type Outcome = components['schemas']['Outcome'];
export type PageRequest = components['schemas']['PageRequest'];
export type PassRates = components['schemas']['PassRates'];
export type Persona = components['schemas']['Persona'];
export type PolicyView = components['schemas']['PolicyView'];
export type Preview = components['schemas']['Preview'];
export type PreviewImport = components['schemas']['PreviewImport'];
export type PreviewMessages = components['schemas']['PreviewMessages'];
export type Problem = components['schemas']['Problem'];
export type Problems = components['schemas']['Problems'];
export type ProfileChanged = components['schemas']['ProfileChanged'];
export type ProfileTexts = components['schemas']['ProfileTexts'];
export type ProfileView = components['schemas']['ProfileView'];
export type ProjectChange = components['schemas']['ProjectChange'];
export type ProjectDetails = components['schemas']['ProjectDetails'];
export type ProjectPage = components['schemas']['ProjectPage'];
export type ProjectView = components['schemas']['ProjectView'];
export type Projects = components['schemas']['Projects'];
export type PromptView = components['schemas']['PromptView'];
export type Proposal = components['schemas']['Proposal'];
export type Range = components['schemas']['Range'];
export type Recommendation = components['schemas']['Recommendation'];
export type RecommendationChange = components['schemas']['RecommendationChange'];
export type RecommendationSet = components['schemas']['RecommendationSet'];
export type RecommendationSets = components['schemas']['RecommendationSets'];
export type Rejected = components['schemas']['Rejected'];
export type ReleaseArea = components['schemas']['ReleaseArea'];
export type ReleaseDismissal = components['schemas']['ReleaseDismissal'];
export type RemoveMember = components['schemas']['RemoveMember'];
export type Removed = components['schemas']['Removed'];
export type Replacement = components['schemas']['Replacement'];
export type RevokeKey = components['schemas']['RevokeKey'];
export type Rollback = components['schemas']['Rollback'];
export type RolledBack = components['schemas']['RolledBack'];
export type Rollout = components['schemas']['Rollout'];
export type RolloutPrompt = components['schemas']['RolloutPrompt'];
export type RolloutShare = components['schemas']['RolloutShare'];
export type RolloutStats = components['schemas']['RolloutStats'];
export type RunCase = components['schemas']['RunCase'];
export type RunCases = components['schemas']['RunCases'];
export type RunChange = components['schemas']['RunChange'];
export type RunDetails = components['schemas']['RunDetails'];
export type RunRow = components['schemas']['RunRow'];
export type RunSide = components['schemas']['RunSide'];
export type RunView = components['schemas']['RunView'];
export type Runs = components['schemas']['Runs'];
export type Sample = components['schemas']['Sample'];
export type SaveDocument = components['schemas']['SaveDocument'];
export type Section = components['schemas']['Section'];
export type SendMessage = components['schemas']['SendMessage'];
export type SentenceNeed = components['schemas']['SentenceNeed'];
export type SessionChange = components['schemas']['SessionChange'];
export type SessionFields = components['schemas']['SessionFields'];
export type SessionView = components['schemas']['SessionView'];
export type Sessions = components['schemas']['Sessions'];
export type SetChange = components['schemas']['SetChange'];
export type SetLabel = components['schemas']['SetLabel'];
export type SetSystemRules = components['schemas']['SetSystemRules'];
export type SetWritingDefaults = components['schemas']['SetWritingDefaults'];
export type Side = components['schemas']['Side'];
export type SkippedRange = components['schemas']['SkippedRange'];
export type SourcedMessage = components['schemas']['SourcedMessage'];
export type Spent = components['schemas']['Spent'];
export type StartImprovement = components['schemas']['StartImprovement'];
export type StartRun = components['schemas']['StartRun'];
export type StartTriage = components['schemas']['StartTriage'];
export type StartedImprovement = components['schemas']['StartedImprovement'];
export type StartedRun = components['schemas']['StartedRun'];
export type StartedTriage = components['schemas']['StartedTriage'];
export type Stats = components['schemas']['Stats'];
export type StopMessage = components['schemas']['StopMessage'];
export type Stopped = components['schemas']['Stopped'];
export type StoredConversation = components['schemas']['StoredConversation'];
export type Suggestion = components['schemas']['Suggestion'];
export type Suggestions = components['schemas']['Suggestions'];
export type SystemRules = components['schemas']['SystemRules'];
export type Tally = components['schemas']['Tally'];
export type Tested = components['schemas']['Tested'];
export type TidyReport = components['schemas']['TidyReport'];
export type ToolCall = components['schemas']['ToolCall'];
export type TriageView = components['schemas']['TriageView'];
export type TrialCall = components['schemas']['TrialCall'];
export type TrialCalls = components['schemas']['TrialCalls'];
export type TypeLimits = components['schemas']['TypeLimits'];
export type Undo = components['schemas']['Undo'];
export type Untriaged = components['schemas']['Untriaged'];
export type UpdateComment = components['schemas']['UpdateComment'];
export type UpdateProblem = components['schemas']['UpdateProblem'];
export type UpdateProject = components['schemas']['UpdateProject'];
export type UpdateSession = components['schemas']['UpdateSession'];
export type Usage = components['schemas']['Usage'];
export type UsageReport = components['schemas']['UsageReport'];
export type VersionRow = components['schemas']['VersionRow'];
export type VersionTally = components['schemas']['VersionTally'];
export type VersionView = components['schemas']['VersionView'];
export type Versions = components['schemas']['Versions'];
export type WaitingTrial = components['schemas']['WaitingTrial'];
export type Word = components['schemas']['Word'];
export type WritingDefaults = components['schemas']['WritingDefaults'];
export type $defs = Record<string, never>;
export type operations = Record<string, never>;
