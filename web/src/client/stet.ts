import { collection, doc, type Firestore, limit, orderBy, query, updateDoc, where } from "firebase/firestore";
import type { Functions } from "firebase/functions";
import {
  type CallOptions,
  call,
  type Operation,
  type RequestOf,
  type ResponseOf,
  type StreamOptions,
  streamMessage,
} from "./calls";
import { toStetError } from "./firebaseErrors";
import type * as Api from "./schema";
import { type Observer, type Unsubscribe, watchMany, watchOne } from "./snapshots";

type List = { [Name in Operation]: "nextPageToken" extends keyof ResponseOf<Name> ? Name : never }[Operation];

export type Config = Omit<Api.ConfigView, "revision">;
export type LiveProject = Omit<Api.ProjectView, "role" | "keepVersions"> & {
  /** Null unless the project chose a number. */
  keepVersions: number | null;
  /** As it is stored, so `messageLayout` is null unless the project chose one. */
  config: Omit<Config, "messageLayout"> & { messageLayout: Config["messageLayout"] | null };
  configRevision: number;
  members: Api.Member[];
};
/** A stored edit does not say whether it is still in effect, or stale. `getRecommendationSet` does. */
export type LiveSet = Pick<Api.RecommendationSet, "setId" | "generatedAt" | "engine"> &
  Partial<Pick<Api.RecommendationSet, "purpose" | "supersedes" | "supersededBy">> &
  Record<"recommendations" | "held", Pick<Api.Recommendation, "id" | "status">[]>;
export type LiveDocument = Omit<Api.DocumentView, "suggestions">;
export type AnalysisStatus = Partial<Omit<Api.Analysis, "suggestions">> & {
  state: "idle" | "analyzing" | "error";
  error?: Api.ErrorResponse["error"] | null;
};

/** For the fields that a project stored by an earlier release lacks. */
const PROJECT_DEFAULTS = {
  configRevision: 1,
  layout: "sections",
  editsPerSection: "one",
  keepVersions: null,
  chatLabel: null,
  protectedLabels: ["production"],
  provenLabels: [],
  appAccess: [],
  autoTriage: false,
  mask: [],
} satisfies Partial<LiveProject>;

/** For the fields that a stored document lacks until they are set. */
const DOCUMENT_DEFAULTS = { language: "", dictionary: [], styleGuide: "", types: null, conflicts: [] };

const RUN_REMINDER_MS = 60_000;

/** Stet's API, over the Firebase SDK. Whatever fails here fails with a `StetError`. */
export class Stet {
  private readonly functions: Functions;
  private readonly firestore: Firestore;

  constructor(functions: Functions, firestore: Firestore) {
    this.functions = functions;
    this.firestore = firestore;
  }

  call<Name extends Operation>(
    operation: Name,
    request: RequestOf<Name>,
    options?: CallOptions,
  ): Promise<ResponseOf<Name>> {
    return call(this.functions, operation, request, options);
  }

  /** Every page of a list, each fetched when it is asked for. */
  async *pages<Name extends List>(operation: Name, request: RequestOf<Name>): AsyncGenerator<ResponseOf<Name>> {
    let page = await this.call(operation, request);
    yield page;
    while (page.nextPageToken) {
      page = await this.call(operation, { ...request, pageToken: page.nextPageToken });
      yield page;
    }
  }

  /** Streams the reply, and resolves with the stored message. */
  sendMessage(request: RequestOf<"sendMessage">, options: StreamOptions): Promise<Api.ChatMessage> {
    return streamMessage(this.functions, request, options);
  }

  watchProject(projectId: string, observer: Observer<LiveProject>): Unsubscribe {
    return watchOne<LiveProject>(doc(this.firestore, "projects", projectId), {
      ...observer,
      next: (project) => observer.next({ ...PROJECT_DEFAULTS, ...project }),
    });
  }

  watchProfile(projectId: string, observer: Observer<Api.ProfileView>): Unsubscribe {
    return watchOne(doc(this.firestore, "profiles", projectId), observer);
  }

  watchLabels(projectId: string, observer: Observer<Api.Labels>): Unsubscribe {
    return watchOne<Api.Labels>(doc(this.firestore, "profiles", projectId), {
      ...observer,
      next: ({ labels = [], currentVersion }) => observer.next({ labels, currentVersion }),
    });
  }

  /** The kept versions, newest first. */
  watchVersions(projectId: string, observer: Observer<Api.VersionView[]>): Unsubscribe {
    const versions = collection(this.firestore, "profiles", projectId, "versions");
    return watchMany(query(versions, orderBy("version", "desc")), observer);
  }

  /** The newest sets of recommendations. */
  watchSets(projectId: string, filter: { limit: number }, observer: Observer<LiveSet[]>): Unsubscribe {
    const sets = collection(this.firestore, "profiles", projectId, "recommendationSets");
    return watchMany(query(sets, orderBy("generatedAt", "desc"), limit(filter.limit)), observer);
  }

  /** The newest runs, or the newest of one set. */
  watchRuns(
    projectId: string,
    filter: { setId?: string; limit: number },
    observer: Observer<Api.RunView[]>,
  ): Unsubscribe {
    const runs = collection(this.firestore, "profiles", projectId, "runs");
    const ofSet = filter.setId ? [where("candidate.setId", "==", filter.setId)] : [];
    return watchMany(query(runs, ...ofSet, orderBy("createdAt", "desc"), limit(filter.limit)), observer);
  }

  /** While the run is running, this also calls `getRun` once a minute, which queues it again if its task was lost. */
  watchRun(projectId: string, runId: string, observer: Observer<Api.RunView>): Unsubscribe {
    // The listener reports whatever comes of the call, and one that fails is made again a minute later.
    const timer = setInterval(() => this.call("getRun", { projectId, runId }).catch(() => {}), RUN_REMINDER_MS);
    const stop = watchOne<Api.RunView>(doc(this.firestore, "profiles", projectId, "runs", runId), {
      next(run) {
        if (run.status !== "running") clearInterval(timer);
        observer.next(run);
      },
      error(error) {
        clearInterval(timer);
        observer.error(error);
      },
    });
    return () => {
      clearInterval(timer);
      stop();
    };
  }

  /** The newest comments of one status or of one problem, or the newest that are pinned. */
  watchComments(
    projectId: string,
    filter: ({ status: Api.Comment["status"] } | { problemId: string } | { pinned: true }) & { limit: number },
    observer: Observer<Api.Comment[]>,
  ): Unsubscribe {
    const comments = collection(this.firestore, "projects", projectId, "comments");
    const { limit: most, ...wanted } = filter;
    const chosen = Object.entries(wanted).map(([field, value]) => where(field, "==", value));
    return watchMany(query(comments, ...chosen, orderBy("createdAt", "desc"), limit(most)), observer);
  }

  /** The largest problems. */
  watchProblems(projectId: string, filter: { limit: number }, observer: Observer<Api.Problem[]>): Unsubscribe {
    const problems = collection(this.firestore, "projects", projectId, "problems");
    return watchMany(query(problems, orderBy("count", "desc"), limit(filter.limit)), observer);
  }

  /** The last triage, or null. While it is running, this calls `getTriage` once a minute, as `watchRun` does. */
  watchTriage(projectId: string, observer: Observer<Api.TriageView | null>): Unsubscribe {
    return this.watchLatestJob(projectId, "triage", "getTriage", observer);
  }

  /** The last improvement, or null. It keeps a running one going in the same way. */
  watchImprovement(projectId: string, observer: Observer<Api.ImprovementView | null>): Unsubscribe {
    return this.watchLatestJob(projectId, "improvement", "getImprovement", observer);
  }

  private watchLatestJob<Job extends { status?: string }>(
    projectId: string,
    name: string,
    reminder: "getTriage" | "getImprovement",
    observer: Observer<Job | null>,
  ): Unsubscribe {
    let isRunning = false;
    const timer = setInterval(() => isRunning && this.call(reminder, { projectId }).catch(() => {}), RUN_REMINDER_MS);
    const stop = watchMany<Job>(collection(this.firestore, "projects", projectId, name), {
      next([job = null]) {
        isRunning = job?.status === "running";
        observer.next(job);
      },
      error(error) {
        clearInterval(timer);
        observer.error(error);
      },
    });
    return () => {
      clearInterval(timer);
      stop();
    };
  }

  watchComment(projectId: string, commentId: string, observer: Observer<Api.Comment>): Unsubscribe {
    return watchOne(doc(this.firestore, "projects", projectId, "comments", commentId), observer);
  }

  /** For editors. A comment that a listener gives has no `diagnosis`, and has `diagnosedAt` if there is one to follow. */
  watchDiagnosis(projectId: string, commentId: string, observer: Observer<Api.Diagnosis>): Unsubscribe {
    return watchOne(
      doc(this.firestore, "projects", projectId, "comments", commentId, "results", "diagnosis"),
      observer,
    );
  }

  /** One person's comments on one session, oldest first. A tester may follow their own. */
  watchSessionComments(
    projectId: string,
    { sessionId, ownerId }: { sessionId: string; ownerId: string },
    observer: Observer<Api.Comment[]>,
  ): Unsubscribe {
    const comments = collection(this.firestore, "projects", projectId, "comments");
    return watchMany<Api.Comment>(
      query(comments, where("ownerId", "==", ownerId), where("sessionId", "==", sessionId)),
      {
        ...observer,
        next: (found) => observer.next(found.sort((a, b) => a.createdAt.localeCompare(b.createdAt))),
      },
    );
  }

  /** One person's newest sessions. Anyone may follow their own. */
  watchSessions(
    projectId: string,
    filter: { ownerId: string; limit: number },
    observer: Observer<Api.SessionView[]>,
  ): Unsubscribe {
    const sessions = collection(this.firestore, "projects", projectId, "sessions");
    const own = where("ownerId", "==", filter.ownerId);
    return watchMany(query(sessions, own, orderBy("createdAt", "desc"), limit(filter.limit)), observer);
  }

  watchSession(projectId: string, sessionId: string, observer: Observer<Api.SessionView>): Unsubscribe {
    return watchOne(doc(this.firestore, "projects", projectId, "sessions", sessionId), observer);
  }

  /** A session's last messages, oldest first. */
  watchMessages(
    projectId: string,
    filter: { sessionId: string; limit: number },
    observer: Observer<Api.ChatMessage[]>,
  ): Unsubscribe {
    const messages = collection(this.firestore, "projects", projectId, "sessions", filter.sessionId, "messages");
    return watchMany<Api.ChatMessage>(query(messages, orderBy("turn", "desc"), limit(filter.limit)), {
      ...observer,
      next: (newestFirst) => observer.next(newestFirst.reverse()),
    });
  }

  watchDocument(documentId: string, observer: Observer<LiveDocument>): Unsubscribe {
    return watchOne<LiveDocument>(doc(this.firestore, "documents", documentId), {
      ...observer,
      next: (document) => observer.next({ ...DOCUMENT_DEFAULTS, ...document }),
    });
  }

  /** The pending suggestions. Each one's offsets are into the text at its own `revision`. */
  watchSuggestions(documentId: string, observer: Observer<Api.Suggestion[]>): Unsubscribe {
    return watchMany(collection(this.firestore, "documents", documentId, "suggestions"), {
      ...observer,
      next: (suggestions: Api.Suggestion[]) =>
        observer.next(
          suggestions
            .map((each) => ({ ...each, alternatives: each.alternatives ?? [] }))
            .sort((a, b) => a.start - b.start),
        ),
    });
  }

  /** One person's own writing options. Silent until they have set any. */
  watchWritingDefaults(ownerId: string, observer: Observer<Api.WritingDefaults>): Unsubscribe {
    return watchMany(query(collection(this.firestore, "writingDefaults"), where("ownerId", "==", ownerId)), {
      ...observer,
      next: ([defaults]: Api.WritingDefaults[]) => defaults && observer.next(defaults),
    });
  }

  /** How `autoAnalyze` is getting on. Silent until its first analysis starts. */
  watchAnalysis(documentId: string, observer: Observer<AnalysisStatus>): Unsubscribe {
    return watchMany(collection(this.firestore, "documents", documentId, "status"), {
      ...observer,
      next: ([status]: AnalysisStatus[]) => status && observer.next(status),
    });
  }

  /**
   * Writes straight to Firestore, with no function call, and resolves with the new revision. If `revision` is no
   * longer the stored one, the rules refuse the write as `permissionDenied`.
   */
  async editDocument(
    { documentId, revision }: Pick<LiveDocument, "documentId" | "revision">,
    changes: Partial<Pick<LiveDocument, "text" | "title" | "autoAnalyze">>,
  ): Promise<number> {
    try {
      await updateDoc(doc(this.firestore, "documents", documentId), { ...changes, revision: revision + 1 });
      return revision + 1;
    } catch (error) {
      throw toStetError(error);
    }
  }
}
