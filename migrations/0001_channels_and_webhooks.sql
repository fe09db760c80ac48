CREATE TABLE `channels` (
	`id` text PRIMARY KEY NOT NULL,
	`kind` text NOT NULL,
	`token_id` text NOT NULL,
	`base_url` text NOT NULL,
	`bot` text NOT NULL,
	`bot_id` text NOT NULL,
	`sealed_token` text NOT NULL,
	`webhook` text,
	`created_at` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `channels_bot` ON `channels` (`base_url`,`bot_id`);--> statement-breakpoint
CREATE TABLE `webhooks` (
	`id` text PRIMARY KEY NOT NULL,
	`origin` text NOT NULL,
	`events` text NOT NULL,
	`token_id` text,
	`sealed_target` text NOT NULL,
	`created_at` text NOT NULL
);
