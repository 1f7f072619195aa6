<#import "template.ftl" as layout>
<#import "cloakroom-password-parts.ftl" as parts>
<#assign hasFailed = messagesPerField.existsError("password")>
<#assign wayIn = auth.showTryAnotherWayLink()?then("AnotherWay", realm.resetPasswordAllowed?then("Reset", "Admin"))>
<@layout.registrationLayout displayMessage=!hasFailed displayInfo=asksName && realm.registrationAllowed && !registrationDisabled??; section>
  <#if section = "header">
    ${msg("loginAccountTitle")}
  <#elseif section = "form">
    <@parts.page>
      <form id="cloakroom-password" class="${parts.formClass}" action="${url.loginAction}" method="post" novalidate
            data-page="login" data-settings="${settings}" data-failed="${msg('cloakroomPasswordFailed')}"
            data-no-name="${msg('missingUsernameMessage')}" data-no-password="${msg('missingPasswordMessage')}">
        <#if asksName>
          <#assign nameLabel = realm.loginWithEmailAllowed?then(realm.registrationEmailAsUsername?then("email", "usernameOrEmail"), "username")>
          <@parts.group id="username" label=msg(nameLabel)>
            <@parts.input focused=true id="username" name="username" type="text" value=typedName autocomplete="username" autocapitalize="none" dir="ltr"/>
          </@parts.group>
        <#else>
          <#-- For password managers. -->
          <input type="text" value="${auth.attemptedUsername!}" autocomplete="username" readonly hidden>
        </#if>
        <@parts.password id="password" label=msg("password") autocomplete="current-password" focused=!asksName>
          <@parts.error text=hasFailed?then(messagesPerField.get("password"), "")/>
        </@parts.password>
        <p id="cloakroom-hint"<#if !hasFailed> hidden</#if>>${msg("cloakroomPasswordHint")} ${msg("cloakroomPasswordUse" + wayIn)}</p>
        <div class="${properties.kcFormGroupClass!} cloakroom-options">
          <#if asksName && realm.rememberMe>
            <@parts.checkbox name="rememberMe" label=msg("rememberMe") checked=remembered/>
          </#if>
          <#if realm.resetPasswordAllowed>
            <a href="${url.loginResetCredentialsUrl}">${msg("doForgotPassword")}</a>
          </#if>
        </div>
        <div class="${properties.kcFormGroupClass!}"><@parts.submit label=msg("doLogIn")/></div>
      </form>
      <div id="cloakroom-absent" hidden>
        <p class="cloakroom-note">${msg("cloakroomPasswordAbsent")} ${msg("cloakroomPasswordUse" + wayIn)}</p>
        <#if realm.resetPasswordAllowed>
          <a class="${parts.buttonClass} ${properties.kcButtonPrimaryClass!}" href="${url.loginResetCredentialsUrl}">${msg("cloakroomPasswordSendLink")}</a>
        </#if>
      </div>
    </@parts.page>
  <#elseif section = "socialProviders" && asksName && (social.providers)?has_content>
    <#assign themesOwn = .get_optional_template("social-providers.ftl")>
    <#if themesOwn.exists>
      <#assign providers = themesOwn.import()>
      <@providers.show social=social/>
    <#else>
      <div id="kc-social-providers" class="${properties.kcFormSocialAccountSectionClass!}">
        <h2>${msg("identity-provider-login-label")}</h2>
        <#list social.providers as provider>
          <a id="social-${provider.alias}" class="${properties.kcFormSocialAccountListButtonClass!}" href="${provider.loginUrl}">${provider.displayName!}</a>
        </#list>
      </div>
    </#if>
  <#elseif section = "info">
    <div id="kc-registration">${msg("noAccount")} <a href="${url.registrationUrl}">${msg("doRegister")}</a></div>
  </#if>
</@layout.registrationLayout>
