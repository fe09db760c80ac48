import { Price, Usage } from "../../shared/money.ts";
import {
  Action,
  GateCheck,
  GateCheckResult,
  GateReport,
  JudgedAction,
  NewAction,
} from "../../shared/wire/actions.ts";
import { Alias } from "../../shared/wire/aliases.ts";
import { Approval, Decision, Grant, RedeemRequest, Redemption } from "../../shared/wire/approvals.ts";
import {
  CapabilityDetails,
  CapabilityPatch,
  Execution,
  NewCapability,
} from "../../shared/wire/capabilities.ts";
import {
  Channel,
  ChannelMessage,
  CreatedPairing,
  NewChannel,
  NewPairing,
  NewReply,
  Pairing,
  Person,
  SentReply,
} from "../../shared/wire/channels.ts";
import { CallReport, ChatRequest, Message, ToolCall, ToolDefinition } from "../../shared/wire/chat.ts";
import { Chain, Checkpoint, Pruning, PublicKey, SignedCheckpoint } from "../../shared/wire/checkpoint.ts";
import { ChatChunk, ChatCompletion, ChatUsage } from "../../shared/wire/completions.ts";
import { ConsoleTicket } from "../../shared/wire/console.ts";
import { ErrorBody } from "../../shared/wire/errors.ts";
import { Entry, Flushed } from "../../shared/wire/ledger.ts";
import { Deleted } from "../../shared/wire/lists.ts";
import { Model, ModelList, NewAlias, NewModel, Offer, SyncResult } from "../../shared/wire/models.ts";
import { Health, Resealing, ResealRequest } from "../../shared/wire/operations.ts";
import { NewPolicy, Policy, Rule } from "../../shared/wire/policies.ts";
import { NewProvider, Provider } from "../../shared/wire/providers.ts";
import { RequestTemplate } from "../../shared/wire/request-template.ts";
import { ActionResult, NewRun, OpenedRun, Run, RunPatch } from "../../shared/wire/runs.ts";
import { CreatedToken, NewToken, TokenPatch, TokenStatus } from "../../shared/wire/tokens.ts";
import { ListedRun, UsageRow } from "../../shared/wire/usage.ts";
import { CreatedWebhook, NewWebhook, WebhookStatus } from "../../shared/wire/webhooks.ts";

/** The schemas that get a name of their own. The rest are written out where they are used. */
export const COMPONENTS = {
  Action,
  ActionResult,
  Alias,
  Approval,
  CallReport,
  Capability: CapabilityDetails,
  CapabilityPatch,
  Chain,
  Channel,
  ChannelMessage,
  ChatChunk,
  ChatCompletion,
  ChatRequest,
  ChatUsage,
  Checkpoint,
  ConsoleTicket,
  CreatedPairing,
  CreatedToken,
  CreatedWebhook,
  Decision,
  Deleted,
  Entry,
  ErrorBody,
  Execution,
  Flushed,
  GateCheck,
  GateCheckResult,
  GateReport,
  Grant,
  Health,
  JudgedAction,
  ListedRun,
  Message,
  Model,
  ModelList,
  NewAction,
  NewAlias,
  NewCapability,
  NewChannel,
  NewModel,
  NewPairing,
  NewPolicy,
  NewProvider,
  NewReply,
  NewRun,
  NewToken,
  NewWebhook,
  Offer,
  OpenedRun,
  Pairing,
  Person,
  Policy,
  Price,
  Provider,
  Pruning,
  PublicKey,
  RedeemRequest,
  Redemption,
  RequestTemplate,
  Resealing,
  ResealRequest,
  Rule,
  Run,
  RunPatch,
  SentReply,
  SignedCheckpoint,
  SyncResult,
  Token: TokenStatus,
  TokenPatch,
  ToolCall,
  ToolDefinition,
  Usage,
  UsageRow,
  Webhook: WebhookStatus,
};
